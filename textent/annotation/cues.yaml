# Words that deny what follows them, and words that leave it open, by language.
en:
  negations: not n't n’t no never neither nor none nobody nothing nowhere without cannot
  hedges: >-
    may might could would should will if unless whether perhaps possibly allegedly
    allege alleged plan plans planned hope hopes want wants try tried trying attempt attempted
    propose proposed expect expected consider considering intend intends seek seeking threaten threatened
    accuse accused suspect suspected claim claimed deny denied refuse refused fail failed urge urged
de:
  negations: nicht kein keine keinen keinem keiner keines nie niemals niemand nichts weder ohne
  hedges: könnte könnten würde würden sollte sollten soll sollen will wollen falls ob wenn vielleicht angeblich möglicherweise plant versucht
it:
  negations: non mai nessuno nessuna nessun niente nulla né senza neanche nemmeno
  hedges: potrebbe potrebbero dovrebbe dovrebbero sarebbe avrebbe se forse vuole vogliono presunto presumibilmente tentato intende
fr:
  negations: pas jamais aucun aucune rien ni sans non
  hedges: pourrait pourraient devrait devraient serait aurait si veut veulent présumé envisage tenté
es:
  negations: no nunca jamás ningún ninguno ninguna nadie nada ni sin tampoco
  hedges: podría podrían debería deberían sería habría si quizá quizás quiere supuestamente planea intentó
pt:
  negations: não nunca jamais nenhum nenhuma ninguém nada nem sem
  hedges: poderia poderiam deveria deveriam seria teria talvez quer supostamente planeja tentou
nl:
  negations: niet geen nooit niemand niets noch zonder
  hedges: zou zouden misschien mogelijk indien wil willen vermoedelijk probeerde
sv: {negations: inte ej ingen inget inga aldrig utan, hedges: kanske skulle borde vill}
da: {negations: ikke ingen intet aldrig uden, hedges: måske ville burde hvis}
no: {negations: ikke ingen intet aldri uten, hedges: kanskje ville burde hvis}
ru: {negations: не нет ни никогда никто ничего без, hedges: бы если возможно якобы может}
pl: {negations: nie nigdy nikt nic żaden bez, hedges: może jeśli gdyby rzekomo}
ro: {negations: nu niciodată nimeni nimic niciun fără, hedges: dacă poate ar}
