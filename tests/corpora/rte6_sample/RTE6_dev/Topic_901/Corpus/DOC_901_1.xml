<DOC doc_id="DOC_901_1">
<HEADLINE><S s_id="0">Storm closes Port Elvan</S></HEADLINE>
<DATELINE>March 3</DATELINE>
<TEXT>
<S s_id="1">A storm closed the harbour of Port Elvan on Tuesday.</S>
<S s_id="2">Waves broke over the sea wall shortly before dawn.</S>
<S s_id="3">Twelve fishing boats sank at their moorings.</S>
<S s_id="4">The harbour master said that nobody was hurt.</S>
<S s_id="5">Ferries to the islands were cancelled until Friday.</S>
<S s_id="6">Forecasters expect calmer weather at the weekend.</S>
<S s_id="7">Schools in the town stayed open.</S>
<S s_id="8">Volunteers filled sandbags through the night.</S>
<S s_id="9">The coast road was covered in gravel.</S>
</TEXT>
</DOC>
