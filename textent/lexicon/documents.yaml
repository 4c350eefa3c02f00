# Words that reading a document needs. Each value is a list of words with spaces between them.

# After these, numbers in square brackets are data or part of the sentence, and no citation mark.
before_bracketed_data: >-
  arg args argv arr array data index indices input interval items list matrix output range return returns row
  sequence shape tuple values vector and are as be between by equals from in is of or see to was were with
