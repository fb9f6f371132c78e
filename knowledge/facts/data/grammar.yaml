# How clauses are built, in both languages. The code asks for these lists by name.
words:
  # A clause with its subject. The lists after_i, after_i_am, after_my, without_subject
  # and whole_clause are filled from the patterns.
  clause:
    - <opener>* [<fronted>] <subject> <predication>
    - <opener>* <owner> <after_my>
    - <opener>* {speaker=} <whole_clause>
    - <opener>* <mention>
  clause_without_subject:
    - <opener>* -(<plural>|from) [been] <lead> <without_subject>
    - <clause_of_kin>
  continued_clause:
    - -<command> (<opener>+|-(like|from|into|interested|called|named)) (<predication>|<lead> <after_i_am>)
    - <clause_of_kin>
  # "Dad has diabetes" is about the speaker's father, unless someone else was just spoken of.
  clause_of_kin: <opener>* {relative:<close_kin>} (<predication>|['s|的] <after_my>)
  conjunction: and|but
  predication: <lead> <after_i>|<adverb>* <be> <lead> <after_i_am>
  lead: <adverb>* [<not> <adverb>*|have <adverb>+ &(<ed>|got|taken|took|quit|left|lost)]
  subject: '{speaker:<self>}|<my> <relative>|{same:<she>}'
  owner: "{speaker:<my>}|<my> <relative> ['s|的]|{same:<her>}"
  relative: '[<kin_adjective>] {relative:<kin>|<pet>} [{called:<proper_name>|<known_name>}|, {called:<proper_name>} ,]'

  # What is tried within a clause.
  anywhere:
    - '&(i|we) <subject> <predication>'
    - (and|but|so|because|since|that|btw|hi|hey|hello|yeah|well|though|think|honestly|also|now) <clause>
    - <mention>
    - '<before_me> &(我 -们) <clause>'

  # A clause that states nothing still tells whom the next is about.
  clause_subject: <opener>* (<subject> -(的|<kin>|<acquaintance>)|<my> <relative>)
  same_subject: <opener>+ (,|<end>)|<keeps_subject>
