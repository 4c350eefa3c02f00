<DOC doc_id="DOC_901_2">
<HEADLINE><S s_id="0">Council counts the cost</S></HEADLINE>
<DATELINE>March 3</DATELINE>
<TEXT>
<S s_id="1">The council will spend four million euros to repair the sea wall.</S>
<S s_id="2">Engineers inspected the damage on Wednesday.</S>
<S s_id="3">The harbour of Port Elvan, closed by the storm, may reopen next week.</S>
<S s_id="4">Insurers have received more than two hundred claims.</S>
<S s_id="5">Shopkeepers asked for a cut in local taxes.</S>
<S s_id="6">The mayor thanked the lifeboat crew.</S>
<S s_id="7">Power returned to most homes by noon.</S>
<S s_id="8">A similar gale struck the region nine years ago.</S>
<S s_id="9">The fish market has moved to a car park.</S>
</TEXT>
</DOC>
