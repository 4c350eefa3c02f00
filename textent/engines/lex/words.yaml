# What lex knows besides the rules of its `rules` setting. It applies with the source `builtin`.

# Within a list, each word rules out the others. Words joined by a slash do not rule out each other.
alternatives:
  colour: >-
    red/crimson/scarlet/maroon, orange, yellow/gold/golden/blond/blonde, green, blue/navy/turquoise/teal,
    purple/violet/lavender, pink, brown/tan/beige/brunette, black, white, grey/gray/silver
  material: >-
    wood/wooden/timber, metal/metallic/steel/iron/bronze/copper/brass/aluminium/aluminum, glass, plastic, stone/rock/marble/granite, brick, concrete/cement,
    paper/cardboard, leather, rubber, sand, clay, straw, cotton, wool/woolen/woollen, silk
  shape: round/circular/oval, square/rectangular, triangular
  direction: north/northern, south/southern, east/eastern, west/western
  season: spring, summer, autumn/fall, winter
  time of day: morning/dawn/sunrise, afternoon/noon/midday, evening/night/midnight/dusk/sunset
  meal: breakfast, lunch, dinner/supper
  posture: sit/seat, stand, lie/lay, kneel, run/sprint/jog, walk, swim, crawl
  weather: sunny, rainy/cloudy/overcast, snowy
  faith: christian/catholic/protestant, muslim/islamic, jewish, hindu, buddhist, atheist
  planet: mercury, venus, earth, mars, jupiter, saturn, uranus, neptune, pluto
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

verbs:
  # An indefinite object of one of these leaves room for others.
  inclusive: have, own, buy, sell, like, love, know, meet, visit, need, include, contain, produce, export, import

pairs:
  # Exactly one of the two holds, so that denying one asserts the other.
  complementary: >-
    alive/dead, living/dead, true/false, open/closed, open/shut, present/absent, guilty/innocent, awake/asleep,
    right/wrong, correct/wrong, same/different, public/private, married/single, mandatory/optional,
    compulsory/optional, natural/artificial, permanent/temporary, pass/fail, succeed/fail, include/exclude,
    remember/forget, safe/dangerous, inside/outside, indoors/outdoors, odd/even, male/female,
    allow/forbid, allow/prohibit, permit/forbid, permit/prohibit

# Two nouns that WordNet puts under one family, and neither under the other, seldom name the same thing.
# A number picks a sense other than the commonest.
families:
  place: room, building, passageway, housing, place of business, body of water, geological formation
  drink: beverage
  food: vegetable, edible fruit, meat, dish 2, baked goods, dairy product
  material: building material, chemical element, alloy, rock 2, wood, fabric, plastic, glass
  instrument: musical instrument
  vehicle: vehicle, public transport
  animal: animal
  plant: vascular plant
  sport: sport
  furniture: furniture
  weapon: weapon
  tool: tool
  language: natural language
  disease: disease
  currency: monetary unit
  celestial body: celestial body
