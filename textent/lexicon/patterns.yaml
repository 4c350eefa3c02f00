# The built-in dependency patterns, in the format of a rule file.
rules:
  # Possession
  - {pattern: "Y(of: X) => X has Y", probability: 0.85}
  - {pattern: "X(with: Y) => X has Y", probability: 0.8}
  - {pattern: "X owns|possesses|receives|gets|contains Y => X has Y", probability: 0.85}
  - {pattern: "X is the owner of Y => Y belongs to X", probability: 0.95}
  - {pattern: "X owns Y <=> Y belongs to X", probability: 0.95}
  - {pattern: "X acquires|buys|purchases Y => X owns Y", probability: 0.85}
  - {pattern: "X takes over Y => X acquires|buys|owns|controls Y", probability: 0.8}
  - {pattern: "X is a subsidiary|unit|division of Y => Y owns X", probability: 0.9}
  - {pattern: "X is a subsidiary|unit|division|member|branch|province of Y => X is part of Y", probability: 0.9}
  - {pattern: "X is a member|part of Y <=> X belongs to Y", probability: 0.9}
  - {pattern: "X joins Y => X is a member of Y", probability: 0.8}

  # Converses
  - {pattern: "X sells Y to Z => Z buys|acquires|purchases|owns Y", probability: 0.9}
  - {pattern: "X buys|purchases|acquires Y from Z => Z sells Y", probability: 0.9}
  - {pattern: "X lends Y to Z <=> Z borrows Y from X", probability: 0.95}
  - {pattern: "give|award|grant|send|pay(object: Y, to: Z) => Z receives|gets Y", probability: 0.9}
  - {pattern: "X beats|defeats Y <=> Y loses to X", probability: 0.95}
  - {pattern: "X is called|named Y <=> X is known as Y", probability: 0.9}
  - {pattern: "X rides Y => X is on Y", probability: 0.85}
  - {pattern: "X precedes Y <=> Y follows|succeeds X", probability: 0.9}
  - {pattern: "X employs|hires Y => Y works for|at X", probability: 0.85}
  - {pattern: "X causes Y <=> Y results|stems from X", probability: 0.9}
  - {pattern: "X leads to Y => X causes Y", probability: 0.85}
  - {pattern: "X results in Y => X causes Y", probability: 0.85}
  - {pattern: "kill|murder|assassinate|execute(object: X) => X dies", probability: 0.95}
  - {pattern: "kill|murder|assassinate|execute(object: X) => X is dead", probability: 0.95}
  - {pattern: "X dies => X is dead", probability: 0.95}
  - {pattern: "X dies in Y => X is killed in Y", probability: 0.75}

  # Things and where they are put
  - {pattern: "X loads|packs|sprays|stuffs|smears|spreads Y with Z <=> X loads|packs|sprays|stuffs|smears|spreads Z on|onto|into Y", probability: 0.8}

  # Places
  - {pattern: "X is headquartered in Y => X is in Y", probability: 0.9}
  - {pattern: "X is the capital|city|town|village|province|region|port|suburb of|in Y => X is in Y", probability: 0.9}
  - {pattern: "X is a native of Y <=> X is born in Y", probability: 0.85}
  - {pattern: "X is born in Y => X comes from Y", probability: 0.85}
  - {pattern: "X is a resident|inhabitant of Y <=> X lives|resides in Y", probability: 0.9}
  - {pattern: "X travels|goes|flies to Y => X visits Y", probability: 0.8}
  - {pattern: "X arrives in Y => X visits Y", probability: 0.8}
  - {pattern: "X(in: Y) => hold(object: X, in: Y)", probability: 0.75}

  # Posts
  - pattern: >-
      X is the analyst|chairman|chairwoman|chief|ceo|correspondent|director|economist|editor|employee|engineer|executive|governor|head|journalist|manager|officer|official|president|professor|reporter|researcher|scientist|secretary|spokesman|spokeswoman|teacher of|at|for|with Y
      => X works for|at Y
    probability: 0.9
  - pattern: >-
      X is the analyst|chairman|chairwoman|chief|ceo|correspondent|director|economist|editor|employee|engineer|executive|governor|head|journalist|manager|officer|official|president|professor|reporter|researcher|scientist|secretary|spokesman|spokeswoman|teacher of|at|for|with Y
      => Y employs X
    probability: 0.9
  - {pattern: "X works for|at Y <=> X is an employee of|at Y", probability: 0.9}
  - {pattern: "X is the chairman|chairwoman|chief|ceo|director|head|leader|president of Y => X leads|heads|runs Y", probability: 0.85}
  - {pattern: "X leads|heads|chairs|runs Y => X is the head|leader|chief of Y", probability: 0.85}
  - {pattern: "X is the spokesman|spokeswoman|ambassador|envoy|lawyer of|for Y => X represents Y", probability: 0.85}

  # Authors and creators
  - {pattern: "X writes Y <=> X is the author|writer of Y", probability: 0.95}
  - {pattern: "Y(by: X) => X writes|creates|makes|paints|composes Y", probability: 0.7}
  - {pattern: "X makes|produces|manufactures Y <=> X is a maker|producer|manufacturer of Y", probability: 0.9}
  - {pattern: "X founds|establishes|creates|starts Y <=> X is the founder of Y", probability: 0.9}

  # Kin
  - {pattern: "X is the wife|husband|spouse|widow|widower of Y => X is married to Y", probability: 0.95}
  - {pattern: "X is the wife|husband|spouse|widow|widower of Y => Y is married to X", probability: 0.95}
  - {pattern: "X is the wife|husband|spouse|widow|widower of Y => X marries Y", probability: 0.95}
  - {pattern: "X is the wife|husband|spouse|widow|widower of Y => Y marries X", probability: 0.95}
  - {pattern: "X is the wife|husband|spouse of Y => married(describes: X, to: Y)", probability: 0.95}
  - {pattern: "X is the wife|husband|spouse of Y => married(describes: Y, to: X)", probability: 0.95}
  - {pattern: "X marries Y => X is the wife|husband|spouse of Y", probability: 0.85}
  - {pattern: "X marries Y => Y is the wife|husband|spouse of X", probability: 0.85}
  - {pattern: "X is the wife|widow of Y <=> Y is the husband of X", probability: 0.9}
  - {pattern: "X is the son|daughter|child of Y <=> Y is the father|mother|parent of X", probability: 0.85}

  # Stances
  - {pattern: "X supports|backs|favours|favors Y <=> be(subject: X, in: favour|favor(of: Y))", probability: 0.9}
  - {pattern: "X opposes Y <=> be(subject: X, against: Y)", probability: 0.9}

  # Contests
  - {pattern: "X beats|defeats Y in Z => X wins Z", probability: 0.85}
  - {pattern: "X beats|defeats Y in Z => Y loses Z", probability: 0.85}
  - {pattern: "X beats|defeats Y in Z =/> Y wins Z", probability: 0.85}
  - {pattern: "X beats|defeats Y </> X loses to Y", probability: 0.85}
  - {pattern: "victory|win(of: X, over: Y) => X beats|defeats Y", probability: 0.9}
  - {pattern: "victory|win(of: X, over: Y) =/> Y beats|defeats X", probability: 0.85}

  # What cannot both be so
  - {pattern: "survive(subject: X) </> kill|murder|assassinate(object: X)", probability: 0.8}
  - {pattern: "kill|murder|assassinate|execute(object: X) </> X is alive", probability: 0.85}
  - {pattern: "X dies </> X is alive", probability: 0.85}
  - {pattern: "acquit|clear(object: X) </> X is guilty", probability: 0.8}
  - {pattern: "acquit|clear(object: X) </> find(object: X, attribute: guilty)", probability: 0.8}
  - {pattern: "convict(object: X) </> X is innocent", probability: 0.8}
  - {pattern: "X leaves|quits Y =/> X belongs to Y", probability: 0.75}
  - {pattern: "X leaves|quits Y =/> X is a member of Y", probability: 0.75}
  - {pattern: "X buys|acquires|owns Y =/> Y owns X", probability: 0.8}
  - {pattern: "X is the opponent|enemy|critic of Y </> X is the ally|friend|supporter of Y", probability: 0.8}
  - {pattern: "X is the father|mother|parent of Y </> X is the son|daughter|child|brother|sister|husband|wife of Y", probability: 0.85}
  - {pattern: "X is the brother|sister of Y </> X is the son|daughter|husband|wife of Y", probability: 0.85}
  - {pattern: "X opposes|rejects Y </> be(subject: X, in: favour|favor(of: Y))", probability: 0.85}
  - {pattern: "X supports|backs|favours|favors Y </> be(subject: X, against: Y)", probability: 0.85}
  - {pattern: "cancel|postpone(object: X) </> take(subject: X, object: place)", probability: 0.8}
