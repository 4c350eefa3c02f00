# Base form, past tense and past participle.
irregular: >-
  arise/arose/arisen, awake/awoke/awoken, bear/bore/born, beat/beat/beaten, begin/began/begun, bend/bent/bent,
  bet/bet/bet, bid/bid/bid, bind/bound/bound, bite/bit/bitten, bleed/bled/bled, blow/blew/blown,
  break/broke/broken, breed/bred/bred, bring/brought/brought, broadcast/broadcast/broadcast, build/built/built,
  burst/burst/burst, buy/bought/bought, cast/cast/cast, catch/caught/caught, choose/chose/chosen,
  cling/clung/clung, come/came/come, cost/cost/cost, creep/crept/crept, cut/cut/cut, deal/dealt/dealt,
  dig/dug/dug, do/did/done, draw/drew/drawn, drink/drank/drunk, drive/drove/driven, eat/ate/eaten,
  fall/fell/fallen, feed/fed/fed, feel/felt/felt, fight/fought/fought, find/found/found, flee/fled/fled,
  fling/flung/flung, fly/flew/flown, forbid/forbade/forbidden, forget/forgot/forgotten, freeze/froze/frozen,
  get/got/got, give/gave/given, go/went/gone, grind/ground/ground, grow/grew/grown, hang/hung/hung,
  have/had/had, hear/heard/heard, hide/hid/hidden, hit/hit/hit, hold/held/held, hurt/hurt/hurt, keep/kept/kept,
  kneel/knelt/knelt, know/knew/known, lay/laid/laid, lead/led/led, leave/left/left, lend/lent/lent, let/let/let,
  light/lit/lit, lose/lost/lost, make/made/made, mean/meant/meant, meet/met/met, pay/paid/paid, put/put/put,
  quit/quit/quit, read/read/read, ride/rode/ridden, ring/rang/rung, rise/rose/risen, run/ran/run, say/said/said,
  see/saw/seen, seek/sought/sought, sell/sold/sold, send/sent/sent, set/set/set, sew/sewed/sewn,
  shake/shook/shaken, shed/shed/shed, shine/shone/shone, shoot/shot/shot, show/showed/shown,
  shrink/shrank/shrunk, shut/shut/shut, sing/sang/sung, sink/sank/sunk, sit/sat/sat, slay/slew/slain,
  sleep/slept/slept, slide/slid/slid, speak/spoke/spoken, spend/spent/spent, spin/spun/spun, split/split/split,
  spread/spread/spread, stand/stood/stood, steal/stole/stolen, stick/stuck/stuck, sting/stung/stung,
  strike/struck/struck, swear/swore/sworn, sweep/swept/swept, swim/swam/swum, swing/swung/swung,
  take/took/taken, teach/taught/taught, tear/tore/torn, tell/told/told, think/thought/thought,
  throw/threw/thrown, wake/woke/woken, wear/wore/worn, weave/wove/woven, weep/wept/wept, win/won/won,
  wind/wound/wound, write/wrote/written
# A verb with one of these, such as "overthrow", follows its stem.
prefixes: be, co, for, fore, mis, out, over, re, un, under, up, with
# Regular, although they look like a prefix and an irregular verb.
regular: behave, relay
# Verbs of several syllables that double their last letter.
doubling: >-
  abet, acquit, admit, allot, commit, compel, confer, control, defer, deter, dispel, emit, equip, excel, expel,
  handicap, incur, infer, kidnap, occur, omit, patrol, permit, prefer, program, propel, rebel, rebut, recur,
  refer, regret, repel, submit, transfer, transmit
