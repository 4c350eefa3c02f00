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

pairs:
  # Exactly one of the two holds, so that denying one asserts the other.
  complementary: >-
    alive/dead, living/dead, true/false, open/closed, open/shut, present/absent, guilty/innocent, awake/asleep,
    right/wrong, correct/wrong, same/different, public/private, married/single, mandatory/optional,
    compulsory/optional, natural/artificial, permanent/temporary, pass/fail, succeed/fail, include/exclude,
    remember/forget, safe/dangerous, inside/outside, indoors/outdoors, odd/even, male/female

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
