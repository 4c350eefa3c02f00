<HYPOTHESES>
<H h_id="1"><text>Norvik Foods bought Hallam.</text></H>
<H h_id="2"><text>Hallam runs sixty shops.</text></H>
<H h_id="3"><text>A mill will be built.</text></H>
<H h_id="4"><text>Regulators blocked the deal.</text></H>
<H h_id="5"><text>Bread sales have risen.</text></H>
</HYPOTHESES>
