# Classes of English words, by what they do to the truth of a sentence.

# A sentence says the same with or without these.
idle: >-
  a, an, the, 's, ’s, ', ’, ever, yet, anymore, also, even, really, actually, indeed, currently, simply, however,
  thus, therefore, hence, moreover, furthermore, nevertheless, nonetheless, meanwhile, additionally, either,
  single, own, too, and, but, or, nor, &, whatsoever, now
definite: the, this, that, these, those

# A former mayor is no mayor.
privative: >-
  average, maximum, median, minimum,
  acting, alleged, artificial, assistant, associate, attempted, bogus, counterfeit, deputy, elect, ex, expected,
  failed, fake, false, fictional, fictitious, forged, former, future, half, honorary, hypothetical, imaginary,
  imitation, likely, mock, non, onetime, phony, planned, possible, potential, presumed, pretend,
  probable, projected, proposed, prospective, pseudo, purported, putative, quasi, replica, rumored, rumoured,
  shadow, so-called, stuffed, supposed, suspected, then, toy, under, vice, virtual, would-be, anti, pre, post,
  formerly, previously, once, partly, partially, halfway, virtually, practically, mistakenly, falsely, wrongly,
  insufficiently, fewer, less, least, zero, unconfirmed, rumour, rumor, as
# What is so with one of these need not always, or wholly, be so.
limiting: >-
  by default, on average, on paper, on occasion, in general, in part, in name, in appearance, at times, at best,
  at worst, at most, in theory, in principle, for now, to extent, to degree, to point
# With these, a bare plural is the subject of a rule: "members must pay".
deontic: must, should, shall, may, can
# These hold only for the kind that they are said of: a small elephant is no small animal.
relative: big, small, large, little, tall, short, heavy, light, fast, slow, good, bad, skilled, typical, average
# Like "first", these pick one of a series.
ordinal: last, next, previous, final, opening, other, earlier, later
# A toy gun is no gun, but it is a toy.
imitations: copy, fake, imitation, model, replica, toy
# What is so in one of these need not be so.
fictions: >-
  dream, theory, principle, opinion, view, novel, story, fiction, imagination, mind, case, event, absence, place,
  scenario, simulation, fantasy, legend, myth

# "A group of miners" did whatever the miners did.
collective: >-
  amount, array, band, batch, bunch, class, collection, couple, crowd, family, flock, group, handful, herd, host,
  kind, line, lot, majority, number, pack, pair, piece, quantity, range, row, series, set, slice, sort, string,
  team, total, trio, type, variety, worth, form, species
# "The city of Lyon" is Lyon.
naming: >-
  city, county, island, kingdom, port, province, region, republic, state, town, village, district, resort,
  suburb, nation, country, month, disease

prepositions:
  complex: >-
    in front of, on top of, next to, close to, far from, away from, out of, because of, due to, prior to, ahead of,
    along with, together with, in spite of, as a result of, in favour of, in favor of, in line with, owing to
  # One may stand for another if they share a list.
  alike:
    place: in, at, inside, within, inside of
    surface: on, upon, onto, atop, at
    ground: in, on
    path: through, across, along, throughout
    entry: into, in, inside
    goal: to, toward, towards, into, onto
    time: during, in, at, while, when, as
    topic: about, regarding, concerning
    source: from, out of, off, off of
    means: with, using, via, by
    company: with, alongside, along with, together with
    end: until, till
    cause: because, since, as, because of, due to, owing to, as a result of
    concession: although, though, whereas, while, despite, in spite of
    earlier: before, prior to, ahead of
    later: after, following
    below: under, below, beneath, underneath
    near: near, beside, next to, close to
  # These can state a condition: "with luck, it will last".
  conditional: with, without, under, given, barring, pending, absent
  # These say where or when, which holds alike of an event and of what takes part in it.
  setting: in, at, on, during, inside, within, near, outside, when, across, throughout
  # What is in, at or from a place is in, at or from the region around it.
  local: in, at, on, inside, within, across, throughout, from, to, into
  # "The Oslo office" is the office in Oslo.
  compound: of, for, in, at, from, on
  # X before Y is Y after X.
  converse: before/after, above/below, over/under, near/near, beside/beside, with/with, opposite/opposite, while/while
  # What follows one of these took place: "left after paying".
  factual: after, by, before, since, despite, while, upon, with, in, besides, through, on

# Posts that stand before a name, with a capital.
posts: >-
  president, minister, secretary, senator, governor, mayor, chairman, chairwoman, chancellor, director, general,
  king, queen, prince, princess, pope, judge, justice, professor, officer, ambassador, premier, chief, leader,
  speaker, spokesman, spokeswoman, commissioner, executive, ceo, doctor, captain, colonel, bishop, archbishop

# These take someone out of an "all" or a "no".
exceptions: except, excepting, excluding, apart, aside, barring, besides
# These say that what is named is not there, or not so.
absent: >-
  absence, absent, false, fiction, free, lack, misconception, missing, myth, negative, nil, none, nonexistent,
  rumor, rumour, untrue
# These make a claim about several things one that need not hold of each.
joint: altogether, collectively, combined, combine, jointly, together, total
