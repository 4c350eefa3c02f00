<topic id="901">
<H h_id="1">
<CANDIDATE doc_id="DOC_901_1" s_id="1"/>
<CANDIDATE doc_id="DOC_901_1" s_id="2"/>
<CANDIDATE doc_id="DOC_901_1" s_id="3"/>
<CANDIDATE doc_id="DOC_901_1" s_id="4"/>
<CANDIDATE doc_id="DOC_901_1" s_id="5"/>
<CANDIDATE doc_id="DOC_901_1" s_id="6"/>
<CANDIDATE doc_id="DOC_901_1" s_id="7"/>
<CANDIDATE doc_id="DOC_901_1" s_id="8"/>
<CANDIDATE doc_id="DOC_901_2" s_id="1"/>
<CANDIDATE doc_id="DOC_901_2" s_id="2"/>
<CANDIDATE doc_id="DOC_901_2" s_id="3"/>
<CANDIDATE doc_id="DOC_901_2" s_id="4"/>
<CANDIDATE doc_id="DOC_901_2" s_id="5"/>
<CANDIDATE doc_id="DOC_901_2" s_id="6"/>
<CANDIDATE doc_id="DOC_901_2" s_id="7"/>
<CANDIDATE doc_id="DOC_901_2" s_id="8"/>
</H>
<H h_id="2">
<CANDIDATE doc_id="DOC_901_1" s_id="1"/>
<CANDIDATE doc_id="DOC_901_1" s_id="2"/>
<CANDIDATE doc_id="DOC_901_1" s_id="3"/>
<CANDIDATE doc_id="DOC_901_1" s_id="4"/>
<CANDIDATE doc_id="DOC_901_1" s_id="5"/>
<CANDIDATE doc_id="DOC_901_1" s_id="6"/>
<CANDIDATE doc_id="DOC_901_1" s_id="7"/>
<CANDIDATE doc_id="DOC_901_1" s_id="8"/>
<CANDIDATE doc_id="DOC_901_2" s_id="1"/>
<CANDIDATE doc_id="DOC_901_2" s_id="2"/>
<CANDIDATE doc_id="DOC_901_2" s_id="3"/>
<CANDIDATE doc_id="DOC_901_2" s_id="4"/>
<CANDIDATE doc_id="DOC_901_2" s_id="5"/>
<CANDIDATE doc_id="DOC_901_2" s_id="6"/>
<CANDIDATE doc_id="DOC_901_2" s_id="7"/>
<CANDIDATE doc_id="DOC_901_2" s_id="8"/>
</H>
<H h_id="3">
<CANDIDATE doc_id="DOC_901_1" s_id="1"/>
<CANDIDATE doc_id="DOC_901_1" s_id="2"/>
<CANDIDATE doc_id="DOC_901_1" s_id="3"/>
<CANDIDATE doc_id="DOC_901_1" s_id="4"/>
<CANDIDATE doc_id="DOC_901_1" s_id="5"/>
<CANDIDATE doc_id="DOC_901_1" s_id="6"/>
<CANDIDATE doc_id="DOC_901_1" s_id="7"/>
<CANDIDATE doc_id="DOC_901_1" s_id="8"/>
<CANDIDATE doc_id="DOC_901_2" s_id="1"/>
<CANDIDATE doc_id="DOC_901_2" s_id="2"/>
<CANDIDATE doc_id="DOC_901_2" s_id="3"/>
<CANDIDATE doc_id="DOC_901_2" s_id="4"/>
<CANDIDATE doc_id="DOC_901_2" s_id="5"/>
<CANDIDATE doc_id="DOC_901_2" s_id="6"/>
<CANDIDATE doc_id="DOC_901_2" s_id="7"/>
<CANDIDATE doc_id="DOC_901_2" s_id="8"/>
</H>
<H h_id="4">
<CANDIDATE doc_id="DOC_901_1" s_id="1"/>
<CANDIDATE doc_id="DOC_901_1" s_id="2"/>
<CANDIDATE doc_id="DOC_901_1" s_id="3"/>
<CANDIDATE doc_id="DOC_901_1" s_id="4"/>
<CANDIDATE doc_id="DOC_901_1" s_id="5"/>
<CANDIDATE doc_id="DOC_901_1" s_id="6"/>
<CANDIDATE doc_id="DOC_901_1" s_id="7"/>
<CANDIDATE doc_id="DOC_901_1" s_id="8"/>
<CANDIDATE doc_id="DOC_901_2" s_id="1"/>
<CANDIDATE doc_id="DOC_901_2" s_id="2"/>
<CANDIDATE doc_id="DOC_901_2" s_id="3"/>
<CANDIDATE doc_id="DOC_901_2" s_id="4"/>
<CANDIDATE doc_id="DOC_901_2" s_id="5"/>
<CANDIDATE doc_id="DOC_901_2" s_id="6"/>
<CANDIDATE doc_id="DOC_901_2" s_id="7"/>
<CANDIDATE doc_id="DOC_901_2" s_id="8"/>
</H>
<H h_id="5">
<CANDIDATE doc_id="DOC_901_1" s_id="1"/>
<CANDIDATE doc_id="DOC_901_1" s_id="2"/>
<CANDIDATE doc_id="DOC_901_1" s_id="3"/>
<CANDIDATE doc_id="DOC_901_1" s_id="4"/>
<CANDIDATE doc_id="DOC_901_1" s_id="5"/>
<CANDIDATE doc_id="DOC_901_1" s_id="6"/>
<CANDIDATE doc_id="DOC_901_1" s_id="7"/>
<CANDIDATE doc_id="DOC_901_1" s_id="8"/>
<CANDIDATE doc_id="DOC_901_2" s_id="1"/>
<CANDIDATE doc_id="DOC_901_2" s_id="2"/>
<CANDIDATE doc_id="DOC_901_2" s_id="3"/>
<CANDIDATE doc_id="DOC_901_2" s_id="4"/>
<CANDIDATE doc_id="DOC_901_2" s_id="5"/>
<CANDIDATE doc_id="DOC_901_2" s_id="6"/>
<CANDIDATE doc_id="DOC_901_2" s_id="7"/>
<CANDIDATE doc_id="DOC_901_2" s_id="8"/>
</H>
</topic>
