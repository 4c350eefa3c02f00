<DOC doc_id="DOC_902_1">
<HEADLINE><S s_id="0">Bakery chain changes hands</S></HEADLINE>
<DATELINE>March 3</DATELINE>
<TEXT>
<S s_id="1">Norvik Foods bought the bakery chain Hallam on Monday.</S>
<S s_id="2">The price was not disclosed.</S>
<S s_id="3">Hallam runs sixty shops in the north.</S>
<S s_id="4">Its founder will retire in June.</S>
<S s_id="5">Unions fear that jobs will be lost.</S>
<S s_id="6">Shares in the buyer rose by three percent.</S>
<S s_id="7">Regulators have yet to comment.</S>
<S s_id="8">Bread sales have fallen for five years.</S>
<S s_id="9">A rival offer was withdrawn last month.</S>
</TEXT>
</DOC>
