pronouns:
  male: he, him, his, himself
  female: she, her, hers, herself
  thing: it, its, itself
  plural: they, them, their, theirs, themselves

male: >-
  actor, boy, brother, businessman, chairman, congressman, duke, emperor, father, gentleman, grandfather,
  husband, king, lord, man, monk, mr, mr., nephew, policeman, pope, priest, prince, sir, son, spokesman, uncle,
  waiter, widower, adam, ahmed, alan, albert, alexander, ali, andrew, anthony, antonio, arthur, ben, benjamin,
  bill, bob, boris, brian, carl, carlos, charles, daniel, david, dennis, dick, donald, edward, eric, francis,
  frank, fred, gary, george, gordon, hans, harry, henry, hugo, ian, ivan, jack, jacques, james, jim, joe, john,
  jose, joseph, juan, karl, ken, kevin, larry, luis, mark, martin, matthew, michael, mike, mohammed, muhammad,
  nelson, nicholas, omar, pablo, patrick, paul, pedro, peter, philip, pierre, richard, robert, roger, ronald,
  samuel, scott, simon, stephen, steve, steven, thomas, tim, tom, tony, victor, vladimir, walter, william
female: >-
  actress, aunt, bride, businesswoman, chairwoman, congresswoman, daughter, duchess, empress, girl, grandmother,
  lady, madam, miss, mother, mrs, mrs., ms, ms., niece, nun, policewoman, princess, queen, sister, spokeswoman,
  waitress, widow, wife, woman, alice, amanda, amy, ana, angela, ann, anna, anne, barbara, betty, carol,
  caroline, catherine, charlotte, claire, clara, diana, donna, elena, elizabeth, ellen, emily, emma, eva,
  fatima, hannah, helen, hillary, irene, isabel, jane, janet, jennifer, jessica, joan, julia, julie, karen,
  kate, laura, linda, lisa, lucy, margaret, maria, marie, martha, mary, michelle, nancy, natalie, nina, olga,
  olivia, patricia, rachel, rebecca, rosa, ruth, sandra, sara, sarah, sofia, sophie, susan, teresa, victoria

# Nouns for people of either sex, besides those with the endings below.
people: >-
  agent, ambassador, analyst, architect, athlete, author, baby, candidate, captain, champion, chef, chief,
  child, citizen, coach, colleague, deputy, diplomat, economist, employee, envoy, executive, expert, friend,
  general, guard, head, judge, mayor, member, nurse, official, patient, person, pilot, poet, politician,
  president, resident, secretary, student, surgeon, suspect, victim, witness
personal_endings: er, or, ist, ian, man, ant, ee
# Nouns that are singular, and yet may be "they".
collective: >-
  army, band, board, club, committee, company, council, couple, court, crew, family, firm, government, group,
  jury, panel, party, police, staff, team, union
# "It" before these, and a clause after them, refers to nothing.
impersonal: appear, happen, rain, seem, snow, take, turn

# Descriptions that stand for a name, by the kind of name.
descriptions:
  ORG: >-
    agency, airline, association, automaker, bank, carmaker, carrier, charity, club, company, corporation, firm,
    group, institute, insurer, maker, manufacturer, museum, newspaper, organisation, organization, party,
    retailer, team, union, university
  GPE: >-
    capital, city, country, county, island, kingdom, nation, province, region, republic, state, town, village
  PERSON: >-
    actor, actress, artist, author, businessman, candidate, chairman, champion, coach, director, executive,
    governor, leader, man, mayor, minister, musician, player, politician, premier, president, senator, singer,
    star, striker, woman, writer
  WORK_OF_ART: album, book, film, movie, novel, opera, painting, play, series, song
