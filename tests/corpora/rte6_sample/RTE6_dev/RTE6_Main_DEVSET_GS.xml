<entailment_corpus>
<TOPIC t_id="901">
<H h_id="1">
<text doc_id="DOC_901_1" s_id="1" evaluation="YES">A storm closed the harbour of Port Elvan on Tuesday.</text>
<text doc_id="DOC_901_2" s_id="3" evaluation="YES">The harbour of Port Elvan, closed by the storm, may reopen next week.</text>
</H>
<H h_id="2">
<text doc_id="DOC_901_1" s_id="3" evaluation="YES">Twelve fishing boats sank at their moorings.</text>
</H>
<H h_id="3">
<text doc_id="DOC_901_2" s_id="1" evaluation="YES">The council will spend four million euros to repair the sea wall.</text>
</H>
<H h_id="4">
</H>
<H h_id="5">
</H>
</TOPIC>
</entailment_corpus>
