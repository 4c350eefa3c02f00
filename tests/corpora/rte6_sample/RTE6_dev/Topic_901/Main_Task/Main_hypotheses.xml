<HYPOTHESES>
<H h_id="1"><text>A storm closed the harbour of Port Elvan.</text></H>
<H h_id="2"><text>Fishing boats sank.</text></H>
<H h_id="3"><text>The council will repair the sea wall.</text></H>
<H h_id="4"><text>The mayor resigned after the storm.</text></H>
<H h_id="5"><text>Schools were closed until Friday.</text></H>
</HYPOTHESES>
