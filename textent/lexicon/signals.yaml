# English words for the signals of `combiner=learned`.
# A hypothesis often adds these to frame what the text says.
light: >-
  be, have, do, make, take, get, go, become, locate, base, situate, work, belong, live, hold, use, include,
  call, name, know, say, exist, happen, occur, place, come, give, part, kind, type, member, employee, people,
  person, someone, something, thing
# What follows these is usually taken as true.
reporting: say, tell, report, announce, add, state, note, accord, confirm, show, reveal, find, write, explain
absolute: all, every, only, always, never, most, first, last
