# Words that tell whether two amounts, times or names belong to the same event.
words:
  # These frame a figure or a place, and add nothing that the text must repeat.
  framing: be, have, happen, occur, take, place, hold, locate, situate, base, people, person, old, age, total
# The words of one list report the same kind of event.
events:
  death: kill, die, dead, death, toll, perish, slay, fatality, murder, assassinate, assassination
  injury: injure, injured, wound, wounded, hurt, injury
  purchase: pay, buy, acquire, cost, purchase, acquisition, takeover
  founding: found, establish, form, create, founding, foundation
  arrest: arrest, detain, detention
  employment: employ, employee, worker, staff, workforce
  rise: rise, increase, grow, climb, gain, jump, growth
  fall: fall, drop, decline, decrease, slide, slip
