"""Model-written pairs that show the int8 layers what their inputs look like. They carry no labels."""

SAMPLE = (
    (
        "On 3 May 1998, Dr. Ana Ruiz (a chemist from Lima) said: \"We didn't sell the firm's two plants for "
        '$4.5 million." Nobody believed her, and the shares fell by 12%.',
        "Ruiz sold a plant in Peru.",
    ),
    ("Two cooks in green aprons are stacking crates behind a van", "Some people are working"),
    ("Every tenant signed the letter.", "No tenant signed it."),
    (
        "The bridge, which opened in 1931 and links the port to the old town, will close for repairs next "
        "spring unless the council finds the money sooner.",
        "The port is connected to the old town by a bridge.",
    ),
    ("well i guess we never really thought about moving, you know", "They have always wanted to move away."),
    ("If Tom forgot to lock the shed, most of the tools are probably gone.", "Tom owns at least three saws."),
    ("Der Zug nach Graz fiel wegen des Sturms aus.", "Il treno è partito in orario."),
)
