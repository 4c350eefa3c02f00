# The words of names. Places and their peoples come from WordNet.
words:
  # Words that can be added to a name, or dropped from it, without naming anything else.
  titles: >-
    mr, mrs, ms, miss, dr, prof, sir, jr, sr, inc, corp, corporation, co, company, ltd, limited, plc, llc, ag,
    gmbh, sa, nv, group, holdings, the, of, and, for, de, al, el, on, in
  # Prepositions and verbs under which what is true of a place is true of the region around it.
  locative: >-
    in, at, near, from, to, into, inside, within, on, through, modifier, visit, reach, enter, tour, hit, strike
short_forms:
  abraham: abe
  alexander: alex, sasha
  alexandra: alex, sasha, sandra
  andrew: andy, drew
  anthony: tony
  benjamin: ben
  catherine: cathy, kate, katie
  charles: charlie, chuck
  christopher: chris
  daniel: dan, danny
  david: dave
  deborah: debbie, deb
  donald: don
  douglas: doug
  edward: ed, eddie, ted
  elizabeth: liz, beth, betty, lisa
  francis: frank
  frederick: fred, freddie
  gerald: gerry, jerry
  gregory: greg
  henry: harry, hank
  james: jim, jimmy, jamie
  jeffrey: jeff
  jennifer: jen, jenny
  john: jack, johnny
  jonathan: jon
  joseph: joe, joey
  katherine: kathy, kate, katie
  kenneth: ken, kenny
  lawrence: larry
  margaret: maggie, meg, peggy
  matthew: matt
  michael: mike, mick
  nicholas: nick
  patricia: pat, trish
  patrick: pat, paddy
  peter: pete
  philip: phil
  raymond: ray
  rebecca: becky
  richard: dick, rick, rich
  robert: bob, bobby, rob
  ronald: ron, ronnie
  samuel: sam
  stephen: steve
  steven: steve
  susan: sue, susie
  theodore: ted, theo
  thomas: tom, tommy
  timothy: tim
  victoria: vicky
  william: bill, billy, will
  saint: st
  mount: mt
  fort: ft
  university: univ
  department: dept
# Names that stand for one another.
aliases:
  republicans: republican, republicans, republican party, gop
  democrats: democrat, democrats, democratic, democratic party
  conservatives: conservative, conservatives, conservative party, tory, tories
  pentagon: pentagon, defense department, department of defense
  fed: fed, federal reserve
  oscars: oscar, oscars, academy award, academy awards
  olympics: olympic, olympics, olympic games
  first world war: first world war, world war i, world war one, wwi, great war
  second world war: second world war, world war ii, world war two, wwii
# What WordNet lacks or lists under another sense: a word, and the place that it stands for.
places:
  united states: american, americans, america
  united kingdom: british, briton, britons, britain, great britain
  netherlands: dutch
  russian federation: russia, russian, russians
  philippines: filipino, filipinos, philippine
  palestine: palestinian, palestinians
  czech republic: czech, czechia
  serbia: serb, serbs, serbian
  ireland: irish
  united arab emirates: uae, emirati
  myanmar: burmese
  saudi arabia: saudi, saudis
  south korea: south korean, south koreans
  north korea: north korean, north koreans
  laos: lao
  el salvador: salvadoran, salvadorans
  antarctica: antarctic
  korea: korean, koreans
