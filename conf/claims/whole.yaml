# @package _global_
# The whole hypothesis is judged against the whole text, as in the papers.
claims: null
