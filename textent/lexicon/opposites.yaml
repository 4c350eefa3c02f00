# What the source `builtin` knows of words that rule each other out, besides its rules.

# Within a list, each word rules out the others. Words joined by a slash do not rule out each other.
alternatives:
  colour: >-
    red/crimson/scarlet, orange, yellow/golden, green, blue, purple/violet, pink, brown, black, white, grey/gray
  direction: north/northern, south/southern, east/eastern, west/western
  age: boy/girl, man/woman/lady
  season: spring, summer, autumn, winter
  trend: >-
    rise/increase/climb/grow/gain/jump/soar/surge/rally/raise/boost/expand/double,
    fall/decrease/drop/decline/shrink/slump/plunge/tumble/plummet/lower/reduce/cut/slash/halve
  stance: approve/accept/adopt/ratify/endorse/support/back/uphold, reject/veto/oppose/block/overturn
  admission: admit/confirm/claim/acknowledge/confess, deny/dispute
  permission: allow/permit/authorize/authorise/legalize/legalise, ban/forbid/prohibit/outlaw/bar
  custody: arrest/detain/capture/jail/imprison, release/free/liberate
  judgement: praise/welcome/applaud/commend, criticize/criticise/condemn/denounce
  employment: hire/appoint/recruit, fire/dismiss/sack/oust
  fate: survive, die/perish
  change: improve/strengthen/recover, worsen/weaken/deteriorate
  effect: cause/trigger/provoke/enable, prevent/avert
  help: help/aid/facilitate/encourage/promote, hinder/hamper/impede/discourage/inhibit
  manner: well, poorly/badly
  difficulty: easy/simple/straightforward/trivial, hard/difficult/tough/challenging
  price: cheap/inexpensive/affordable, expensive/costly
  frequency: common/frequent/widespread, rare/scarce
  outcome: success/triumph, failure/disaster/fiasco
  merit: good/excellent/great/wonderful, bad/terrible/awful/dreadful

# Exactly one of the two holds, so that denying one asserts the other.
complementary: >-
  alive/dead, living/dead, true/false, open/closed, open/shut, present/absent, guilty/innocent, awake/asleep,
  right/wrong, correct/wrong, same/different, public/private, mandatory/optional, compulsory/optional,
  natural/artificial, permanent/temporary, pass/fail, succeed/fail, include/exclude, remember/forget,
  safe/dangerous, inside/outside, indoors/outdoors, odd/even, male/female, allow/forbid, allow/prohibit,
  permit/forbid, permit/prohibit, have/lack
