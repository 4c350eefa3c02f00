# English words for the signals of `combiner=learned`.
# A hypothesis often adds these to frame what the text says.
light: >-
  be, have, do, make, take, get, go, become, locate, base, situate, work, belong, live, hold, use, include,
  call, name, know, say, exist, happen, occur, place, come, give, part, kind, type, member, employee, people,
  person, someone, something, thing
absolute: all, every, only, always, never, most, first, last
