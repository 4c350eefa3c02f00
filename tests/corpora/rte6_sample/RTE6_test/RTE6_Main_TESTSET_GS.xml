<entailment_corpus>
<TOPIC t_id="902">
<H h_id="1">
<text doc_id="DOC_902_1" s_id="1" evaluation="YES">Norvik Foods bought the bakery chain Hallam on Monday.</text>
<text doc_id="DOC_902_2" s_id="3" evaluation="YES">Since Norvik Foods bought Hallam, suppliers have asked for new contracts.</text>
</H>
<H h_id="2">
<text doc_id="DOC_902_1" s_id="3" evaluation="YES">Hallam runs sixty shops in the north.</text>
</H>
<H h_id="3">
<text doc_id="DOC_902_2" s_id="4" evaluation="YES">A second mill will be built near the canal.</text>
</H>
<H h_id="4">
</H>
<H h_id="5">
</H>
</TOPIC>
</entailment_corpus>
