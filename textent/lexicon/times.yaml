# The words of times. Months and weekdays come from dateutil.
bounds:
  before: before, prior to, earlier than, ahead of
  after: after, later than
  by: by, no later than, not later than
  since: since
  until: until, till, through
# The share of a decade, century, year or month that each covers.
parts:
  0 0.45: early, the beginning of, the start of
  0.3 0.7: mid, the middle of
  0.55 1: late, the end of
clock:
  "12:00": noon, midday
  "00:00": midnight
# So many of these from the time of writing.
relative:
  days -1: yesterday
  days 0: today, tonight
  days 1: tomorrow
  weeks -1: last week
  weeks 0: this week
  weeks 1: next week
  months -1: last month
  months 0: this month
  months 1: next month
  years -1: last year
  years 0: this year
  years 1: next year
# The verbs of the first and the last year in "Curie (1867-1934)".
life:
  first: bear, born
  last: die
# From the first hour to the last.
day_parts:
  0 12: morning
  12 18: afternoon
  17 24: evening
words:
  # What happens in one of these, "of" a time, happens in that time.
  spans: hour, morning, afternoon, evening, night, day, week, month, spring, summer, autumn, fall, winter, half, quarter, end
  # After one of these, a number before a plural may still be a year: the 2004 elections.
  before_years: in, since, until, till, during, before, after, by, from, between, early, late, year, the, a, its, his, her
