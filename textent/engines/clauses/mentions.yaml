# "A group of miners" did whatever the miners did.
transparent: >-
  all amount bag band batch billion both bottle bowl box bunch cup class collection couple crowd dozen each few form gallon group half barrel kilogram liter litre pound shipment tonne
  handful herd hundred kind lot majority many million most number one pair part percent piece plenty
  portion quantity range rest score series set several slice some sort string team thousand ton total
  trio type variety worth
# "The city of Lyon" is Lyon.
naming: city county government island kingdom port province region republic state town village district capital
# "Metals such as tin": tin is a metal.
exemplifying: as including like
# Whoever does it to another has it done to them.
symmetric: >-
  adjoin agree ally battle border chat collaborate collide combine compete connect cooperate dance date
  debate differ divorce encounter equal face fight join kiss link marry match meet merge negotiate
  overlap partner play resemble speak talk touch trade wed
  ally brother classmate colleague cousin enemy friend neighbor neighbour opponent relative rival sibling
  sister spouse teammate twin adjacent close different engaged equivalent identical married near next
  parallel related similar
mutual: alongside beside near opposite with
vague: someone somebody something people person they one anyone anybody anything
definite: the this that these those
