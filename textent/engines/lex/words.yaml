# What lex knows besides the rules of its `rules` setting. It applies with the source `builtin`.

# Within a list, each word rules out the others. Words joined by a slash do not rule out each other.
alternatives:
  colour: >-
    red/crimson/scarlet/maroon, orange, yellow/gold/golden/blond/blonde, green, blue/navy/turquoise/teal,
    purple/violet/lavender, pink, brown/tan/beige/brunette, black, white, grey/gray/silver
  material: >-
    wood/wooden/timber, metal/metallic/steel/iron, glass, plastic, stone/rock/marble/granite, brick, concrete/cement,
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

kinds:
  # Two different kinds of one of these are seldom the same thing. A number picks a sense other than the first.
  exclusive: >-
    room, beverage, alcohol, musical instrument, vegetable, edible fruit, meat, dish 2, vehicle, animal, tree,
    flower, sport, athletic game, building, furniture, garment, footwear, headdress, weapon, tool, body of water,
    natural language, chemical element, building material, fabric, disease, monetary unit, celestial body
