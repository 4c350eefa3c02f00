<DOC doc_id="DOC_902_2">
<HEADLINE><S s_id="0">New owner sets out plans</S></HEADLINE>
<DATELINE>March 3</DATELINE>
<TEXT>
<S s_id="1">The new owner promised to keep every shop open.</S>
<S s_id="2">Managers met staff on Thursday.</S>
<S s_id="3">Since Norvik Foods bought Hallam, suppliers have asked for new contracts.</S>
<S s_id="4">A second mill will be built near the canal.</S>
<S s_id="5">Flour prices doubled over the winter.</S>
<S s_id="6">Customers queued as usual this morning.</S>
<S s_id="7">The company employs nine hundred people.</S>
<S s_id="8">Analysts called the deal cautious.</S>
<S s_id="9">The brand will keep its name.</S>
</TEXT>
</DOC>
