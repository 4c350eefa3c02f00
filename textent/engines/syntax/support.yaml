# Verbs whose object can stand as their subject: if she opened the door, the door opened.
ergative: >-
  begin bend boil break broaden burn burst change close collapse continue cool crack crash decrease develop
  double drop drown dry end expand explode fill flood freeze grow halt halve heal improve increase land melt
  merge move open reopen resume roll shatter shrink shut sink slow split spread start stop strengthen tear
  triple turn weaken widen
# Verbs that give their object, or else their subject, a description: "elected her mayor", "served as mayor".
naming: >-
  act appoint become call choose crown declare designate dub elect install know make name nominate proclaim
  re-elect reelect remain select serve succeed swear work
# Verbs whose object may be the subject of a clause: who saw her leave saw her.
perceiving: catch film find hear help keep leave observe photograph see show spot watch
