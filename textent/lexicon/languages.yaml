# Words that deny what follows them, by language.
negations:
  en: not, n't, n’t, no, never, neither, nor, none, nobody, nothing, nowhere, without, cannot
  de: nicht, kein, keine, keinen, keinem, keiner, keines, nie, niemals, niemand, nichts, weder, ohne
  it: non, mai, nessuno, nessuna, nessun, niente, nulla, né, senza, neanche, nemmeno
  fr: pas, jamais, aucun, aucune, rien, ni, sans, non
  es: no, nunca, jamás, ningún, ninguno, ninguna, nadie, nada, ni, sin, tampoco
  pt: não, nunca, jamais, nenhum, nenhuma, ninguém, nada, nem, sem
  nl: niet, geen, nooit, niemand, niets, noch, zonder
  sv: inte, ej, ingen, inget, inga, aldrig, utan
  da: ikke, ingen, intet, aldrig, uden
  no: ikke, ingen, intet, aldri, uten
  ru: не, нет, ни, никогда, никто, ничего, без
  pl: nie, nigdy, nikt, nic, żaden, bez
  ro: nu, niciodată, nimeni, nimic, niciun, fără

# Words that leave open what follows them.
hedges:
  en: >-
    may, might, could, would, should, will, if, unless, whether, perhaps, possibly, allegedly, allege, alleged,
    plan, plans, planned, hope, hopes, want, wants, try, tried, trying, attempt, attempted, propose, proposed,
    expect, expected, consider, considering, intend, intends, seek, seeking, threaten, threatened, accuse, accused,
    suspect, suspected, claim, claimed, deny, denied, refuse, refused, fail, failed, urge, urged
  de: >-
    könnte, könnten, würde, würden, sollte, sollten, soll, sollen, will, wollen, falls, ob, wenn, vielleicht,
    angeblich, möglicherweise, plant, versucht
  it: >-
    potrebbe, potrebbero, dovrebbe, dovrebbero, sarebbe, avrebbe, se, forse, vuole, vogliono, presunto,
    presumibilmente, tentato, intende
  fr: pourrait, pourraient, devrait, devraient, serait, aurait, si, veut, veulent, présumé, envisage, tenté
  es: podría, podrían, debería, deberían, sería, habría, si, quizá, quizás, quiere, supuestamente, planea, intentó
  pt: poderia, poderiam, deveria, deveriam, seria, teria, talvez, quer, supostamente, planeja, tentou
  nl: zou, zouden, misschien, mogelijk, indien, wil, willen, vermoedelijk, probeerde
  sv: kanske, skulle, borde, vill
  da: måske, ville, burde, hvis
  no: kanskje, ville, burde, hvis
  ru: бы, если, возможно, якобы, может
  pl: może, jeśli, gdyby, rzekomo
  ro: dacă, poate, ar
