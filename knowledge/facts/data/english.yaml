# The patterns and short answers of English, over the lists in english_words.yaml.
patterns:
  name:
    - my [first|full|real] (name (is|'s)|names) [<adverb>] ({<person_name>}|not {!<proper_name>})
    - I am (called|named) {<person_name>}
    - 'i is {-(<tool>|<language>) <proper_name>|<given_name>} &(,|<end>|and|from|here|by the way|btw)'
    - (the name 's|name 's|names) {<person_name>}
    - I changed my name to {<person_name>}
    - (my|our) [<kin_adjective>] {relative:<kin>|<pet>} (is|'s) {<proper_name>} <close>
    - (hi|hey|hello) [there] [,] (this is|it 's|its) {-(<tool>|<language>) <proper_name>|<given_name>} &(,|<end>|here|from|again)
    - '{<given_name>} here &(,|<end>)'
    - the name is {<proper_name>} &(,|<end>)
    - my (legal|given|birth) name is {<person_name>}
    - my name is not {!<person_name>} [,] (it 's|its|it is) {<person_name>}
    - good (morning|afternoon|evening) [,] this is {<proper_name>} &(,|<end>)
  nickname:
    - '[you can|just|everyone|people|friends|my friends] call me {-(at|a|when) <person_name>} <close>'
    - (do not call|stop calling) me {!<person_name>} <close>
    - I go by {<person_name>} <close>
    - my nickname is {<person_name>}
    - I prefer to be called {<person_name>} <close>
  age:
    - I am {<integer>} (years old|year old|yo|y o|&(,|<end>|and|now|btw|but|with)) [[,] <gender> &(,|<end>|and)]
    - (I) turned {<integer>} (years old|&(,|<end>|and|today|yesterday|last|this))
    - I am (a|an) ({<integer>} (year old|yo)|{<aged>}) [<gender>] [{works_as:<job_title>} <at_employer>|{student:[<word>] student}] [from {comes_from:<place>}|in {lives_in:&<capital> <place>}]
    - as (a|an) {<integer>} year old &(,|i|<gender>)
    - I am turning {<integer>} today
    - I am {<aged>} &(,|<end>|and|with) [with {has_condition:<condition>} <done>]
    - I am {<integer>} with {has_condition:<condition>} <done>
    - (I am) {<aged>} &(, (single|married|<job_title>|based|living|from)|here)
    - I (is|will be) {<integer>} (years young|years of age)
    - I am {<integer>} &(from|living|years and)
    - I am only {<integer>} <close>
    - my age is {<integer>} <close>
  birthday:
    - my (birthday|date of birth|birth date) (is|'s|falls) [<adverb>] [not !] [on|in] {<date>|<month> -<digits>|-<integer> <digits>}
    - I was born on {<date>}
    - '{<date>} is my birthday'
    - (today (is|'s) my birthday|(it 's|its|it is) my birthday today) {=today}
    - my birthday (is|'s) today {=today}
    - (I) (birthday|dob) (is|'s) [on] {<date>}
    - my birthday is not {!<date>} [,] (it 's|its|it is) [on] {<date>}
    - (it 's|its|it is) my birthday on {<date>}
  lives_in:
    - (I) (live|reside) [here|alone|with my <kin>] in {<place>}
    - (I am) (living [alone|with my <kin>]|based|settled|residing|located) (in|out of) {<place>}
    - I live at {<digits> <word> [<word>] (street|road|avenue|lane|drive|st|rd|ave)}
    - I (have|'s) [<adverb>] lived in {<place>} (since|for <count> <unit> now|for|all my life)
    - (I) [have|'s] [<adverb>] (moved|relocated|emigrated) [back|over|out|here] to {<place>} [from {!<place>}] -(in <digits>|when|as a|for a)
    - (I) [have|'s] [<adverb>] (moved|relocated) from {!<place>} to {<place>}
    - (I) [have] (moved (out of|away from) {!&<capital> <place>} (for good|<close>)|left {!-<company> &<capital> <place>} for good)
    - I (live|living) in (a|an) [<word>] [<word>] (house|flat|apartment|town|village|suburb) (in|near|outside) {<place>}
    - my home is in {<place>}
    - I am (now|currently) in {<place>} (for good|permanently)
    - I (live|is living) (near|outside [of]|just outside [of]) {&<capital> <place>}
    - I [have] (bought|rent|own) (a|an) [<word>] (house|flat|apartment|condo) in {<place>}
    - I call {&<capital> <place>} home
    - (I) [have] moved [house] , i is in {<place>} now
    - I (live|is living) on {the (east|west) coast|a (farm|boat|ranch)} <done>
    - I am (up|down|out|over) here in {&<capital> <place>}
    - I am a {&<capital> <place>} (resident|local) <done>
    - I am a resident of {<place>}
    - I (stay|rent) in {&<capital> <place>} (now|these days)
  comes_from:
    - I am from {<place>} [originally] [[,] [but] now in {lives_in:<place>}]
    - I come from {<place>}
    - (I) (grew up|was born [in <digits>]|was raised|was born and raised|born and raised) in {<place>}
    - born in {&<capital> <place>} [[,] [and|but] raised in {<place>}] &(,|<end>)
    - originally from {<place>} [[,] [but] now [living|based] in {lives_in:<place>}]
    - my (hometown|home town|home country) is {<place>}
    - I am a native of {<place>}
    - I am a {&<capital> -<language> <place>} native <close>
    - I hail from {<place>}
  nationality:
    - I am [half] {<nationality>} <close>
    - I am (a|an) {<nationality>} (citizen|national|expat|<gender>|&(living|based))
    - as (a|an) {<nationality>} (citizen|national|passport holder) &([,] <about_me>)
    - I (have|hold) (a|an) {<nationality>} passport
    - I (have|hold|got) {<nationality>} citizenship
  works_at:
    - I (work|have worked) [full time|part time|full-time|part-time|remotely] (at|for) {<employer>} [as {works_as:(a|an) <noun>}]
    - (I am) (working|employed|interning) (at|for|by) {<employer>} [as {works_as:(a|an) <noun>}]
    - (I) [have] [<adverb>] (started [working|a [new] job|my [new] job]|(got|landed|accepted|took) a [new] job|got hired) (at|with|by|for) {<employer>} [as {works_as:(a|an) <noun>}]
    - (I) [have] [<adverb>] joined {<proper>} (as {works_as:(a|an) <noun>}|<close>|&(last|this|in))
    - (I) [have] [<adverb>] (quit|left|lost) my job (at|with) {!<employer>}
    - (I) [have] (resigned from|(got|was) (fired|laid off) (from|by)|stopped working (at|for)|quit working (at|for)) {!<employer>}
    - I (left|quit) {!<proper>} (and [<adverb>] joined|for|to join) {<proper>}
    - I quit {!-<tool> <proper>}
    - I left {!<proper>} [last <unit>|in <digits>] [,] and [i] [now] (work (at|for)|joined) {<proper>}
    - (I) [have] [<adverb>] ((quit|left|lost) my job -(at|with)|(got|was|been) (fired|laid off) -(from|by|up)) {=none}
    - I am (unemployed|retired|between jobs|out of work) {=none} <done>
    - I retired {=none} <done>
    - my (employer|company) is [called] {<proper>}
    - I (work|is working) (at|for) (a|an) [<word>] [<word>] <word> (called|named) {<noun>} [as {works_as:(a|an) <noun>}]
    - i is no longer (at|with) {!-<given_name> <proper>} &(, i (joined|work))
    - I left {!<company>} <done>
    - I am (at|with) {<company>} now
    - I (have|have got) a [new|(full|part) time|part-time|full-time|day] job (at|with|in) {<employer>} [as {works_as:(a|an) <noun>}]
    - I work (nights|days|weekends|evenings|mornings|shifts) (at|for|in) {<employer>}
    - I (work|is working) (at|in) {the [<word>] <workplace>} <done>
    - I am (in|serving in) {the [<word>] (army|navy|air force|military|marines|coast guard)} <done>
    - I am (jobless|not working &(now|right now|currently|at the moment|anymore|,|<end>)|(unemployed|retired) &<ing>) {=none}
    - I am self employed {works_as=a freelancer} <close>
    - (I) [have] [<adverb>] retired from {!<employer>}
    - (I am) (newly|recently|just) retired {=none} <done>
  works_as:
    - (I) (work|working) as {(a|an) <noun>} <at_employer>
    - I am working as {(a|an) <noun>} <at_employer>
    - I used to be {!(a|an) <job_title>}
    - I am {a (stay at home|stay-at-home) (mom|mum|dad|parent)} <done>
    - I am {(a|an) <job_title>} -of <at_employer> [(in|based in) {lives_in:&<capital> -(<field>|icu|er|training|test) <place>}|from {comes_from:<place>}]
    - I am the {<job_title>} (at|of) {works_at:<proper>}
    - (I) [have] [<adverb>] (became|(got|landed|started) a [new] job as|(got|was|been) promoted to) {[a|an] <job_title>} <at_employer>
    - (I) (lost|quit|left) my job as {!(a|an) <noun>}
    - I teach [<noun>] {=a teacher} (at {works_at:<employer>}|for a living)
    - I teach [high school|middle school|primary school] (math|maths|science|history|physics|chemistry|biology|music|art|<language>|<latin> grade|kindergarten|yoga|piano) {=a teacher} (<close>|&(to|in))
    - I am (self-employed|freelance|freelancing) {=a freelancer} <close>
    - as {(a|an) <job_title>} <at_employer> &([,] <about_me>)
    - '{-(a|an|<verb>|cook|guard|coach) <job_title>} here &(,|<end>)'
    - my (job|occupation|profession|role|job title) is {[a|an] <job_title>}
    - I am working in <place> as {(a|an) <noun>}
    - I (have|have got) a [new|(full|part) time|part-time|full-time|day] job as {(a|an) <noun>} <at_employer>
    - I work (nights|days|weekends|evenings|full time|part time|full-time|part-time|remotely|from home|in the (morning|evening)) [,] as {(a|an) <noun>} <at_employer>
    - I am {(a|an) <noun>} (by (trade|profession|day)|for a living)
    - I (have worked|spend my days|(make|earn) (a|my) living) as {(a|an) <noun>} <at_employer>
    - I am (a|an) (former|retired|ex) {!<job_title>}
  works_in:
    - I (work|is working|have worked|have been working) in {<field> <done>|&<capital> <place>|the <word> (industry|sector)} <at_employer>
    - I work in (a|an|the) [<word>] {&<capital> <word>} office
    - I (work|is working) in {works_at:(a|an) [<word>] <workplace>} <done>
    - I am in {sales|marketing|finance|hr|tech|healthcare|consulting|real estate} <close>
  runs: I (run|own|opened|started|founded|have opened|have started) {(a|an|my own) [<word>] [<word>] [<word>] (business|company|startup|shop|store|studio|bakery|restaurant|cafe|agency|food truck|salon|farm|bar|gym|clinic|nonprofit|consultancy|practice|pub|boutique|daycare|brewery|b&b|firm)} <done>
  student:
    - I am {(a|an) [<word>] [<word>] [<word>] (student|undergrad|freshman|sophomore)} <done> [in {studies:-(&<capital>|college|high school) <noun>}] [at {studies_at:<school>}] [(studying|majoring in) {studies:<noun>}]
    - I am (in|attending) (college|university|high school|grad school) {=a student} <done>
    - '{[<word>] [<word>] [<word>] student} here &(,|<end>)'
    - as {(a|an) [<word>] [<word>] student} &([,] <about_me>)
    - I am in my (first|second|third|fourth|final|last) year (of (college|university|uni) {=a student}|at {studies_at:<school>}|of {studies:-(marriage|business|work) <noun>} at {studies_at:<school>})
    - I am {a (junior|senior)} at {studies_at:<school>} (majoring in|studying) {studies:<noun>}
    - I dropped out of (college|university|uni|school) {!=a student} <done>
    - I am (a|an) {studies:-(<vague>|army|sergeant) <word> [<word>]} major <done> [at {studies_at:<school>}]
    - (I am) [a] (first|second|third|fourth|final|<digits>) year at {studies_at:<school>} [(studying|doing) {studies:<noun>}]
    - I am in (med|medical|law|nursing|dental|vet) school {=a student} <done>
  studies_at:
    - I (study|is studying) at {<school>}
    - I (go to|attend) {<word> [<word>] (university|college|state)|[the] university of <word>|mit|ucla|nyu|stanford|harvard}
    - I am (enrolled|a student) at {<school>}
    - I am attending {<word> [<word>] (university|college)|[the] university of <word>}
    - I dropped out of {!<school>}
  studies:
    - I (study|major in) {-(hard|abroad|late) <noun>} [at {studies_at:<school>}]
    - (I am) (studying|majoring in) [in the field of] {-(hard|abroad|late) <noun>} -(is|sounds|seems|can|was|must|helps|makes) [at {studies_at:<school>}]
    - (I am) (learning|teaching myself) [[how] to (play|speak) [the]] {<language>|<game>|<tool>|<proper>|<ing> <close>} -(vs|or|is|'s|was|can|takes|seems|sounds|helps|would|have|<word> (is|was))
    - I (started|began|have started) (learning|studying) [[how] to (play|speak) [the]] {<language>|<game>|<tool>|<proper>}
    - I (stopped|quit|gave up) (learning|studying) {!<noun>}
    - I am (doing|getting|pursuing) (a|my) (phd|degree|master ['s]|bachelor ['s]) [degree] in {<noun>} [at {studies_at:<school>}]
    - I (is taking|have been taking|started [taking]|take) [a|an] {<word> [<word>]} (class|classes|lesson|course) <done>
    - my major is {<noun>}
    - I (go|is going) to (school|college|uni) for {<noun>}
    - I am (learning|teaching myself) [how] to {code|drive|swim|cook|draw|sew|knit|surf|ski} <done>
  graduated_from:
    - (I) graduated from {<school>} [in <digits>] [with (a|my) [<word>] degree in {studied:<noun>}]
    - I am (a|an) {<school>} (grad|graduate|alum|alumnus|alumna) <close>
  studied:
    - I (majored in|(have|got) (a|my) (degree|phd|master ['s]|bachelor ['s]) [degree] in) {<noun>}
    - I studied {<noun>} (at {graduated_from:<school>}|(in|at) (college|university|uni))
    - I (finished|completed|earned|did|hold) (a|my) (degree|phd|master ['s]|bachelor ['s]) [degree] in {<noun>}
    - my (degree|phd|master ['s]|bachelor ['s]) (is|was) in {<noun>}
    - I have (a|an) {-(college|university|master|bachelor|associate|graduate|<digits>) <word> [<word>]} degree <done>
  married_to:
    - (I) [have] (married|got married to) [my <kin> [,]] {<person_name>}
    - I am married to {<person_name>}
    - I (divorced|(is|got) divorced from) {!<person_name>}
    - '{<proper_name>} and i (got|is) married'
    - '{<proper_name>} is my (wife|husband|spouse)'
    - '{!<proper_name>} and i (got divorced|is divorced|divorced)'
  marital_status:
    - I am {married|single|engaged|widowed} &(,|<end>|and|but|now|again|anymore|for|since|with <count>|to (a|an|my) -(job|work|career|desk|phone|idea))
    - (I) got {married|engaged} -(to <person_name>|in (a|the)|with) <done>
    - I (is|got) [<adverb>] {divorced} -from <done> {married_to=none}
    - (I am) (recently|newly|happily) {married|engaged|widowed|single} &(,|<end>|and|here)
    - (I am) (recently|newly) {divorced} &(,|<end>|and|here) {married_to=none}
    - I am getting married {=engaged} &(in (<count>|[the] (spring|summer|fall|autumn|winter))|after|soon|,|<end>) -<day>
    - I am a (widow|widower) {=widowed} <done>
    - I have been {married} (for <count>|<count>) <unit>
  has_family:
    - I (have|have got) {[<count>] <member>} <named> [[,] and {speaker=} ({<count> <member>}|{has_pet:<count> <animal>}) <named>]
    - I have no {!<member>}
    - I (broke|split) up with my ({!=a girlfriend} girlfriend|{!=a boyfriend} boyfriend|{!=a partner} partner)
    - I am (a|the) [proud|single|working|busy|new|stay at home|stay-at-home] (mother|father|mom|mum|dad|parent) (of|to|with) ({<count> <member>}|(two {=two children}|2 {=2 children}|three {=three children}|3 {=3 children}|four {=four children}|4 {=4 children}|twins {=twins}) <done>)
    - I am an only child {!=siblings}
    - I am married with {<count> <member>} {speaker=} {marital_status=married}
    - I (have|have got) {twins|<count> (boys|girls)} <done>
    - I (had|welcomed) {a baby [boy|girl]} <done>
    - (my|our) {speaker=} ({!=a boyfriend} boyfriend|{!=a girlfriend} girlfriend) and i (broke|split) up
    - I have {<count> <member>} (, {speaker=} {<count> <member>})+ [[,] and {speaker=} {<count> <member>}]
    - I am (a|the) (mother|father|mom|mum|dad) of {<count> (boys|girls)} <done>
  has_pet:
    - I (have|have got|own) {[<count>] <animal>} -(in (my|the|this) (story|novel|game|book)) <named> [[,] and {speaker=} ({<count> <animal>}|{has_family:<count> <member>}) <named>]
    - (I) (adopted|got|rescued|have adopted) {<count> <animal>} <named>
    - I have no {!<animal>}
    - I had to (give away|rehome) my {!<animal>}
    - (I) no {!pets} &(,|<end>|here|yet|at|but)
    - I keep {<count> <animal>|chickens|bees|goats} <done>
    - I am a [proud] {dog|cat} (owner|mom|mum|dad|parent) <done>
    - I do not have (the|my|our) {!<animal>} (anymore|any more)
  speaks:
    - I [can|can not !] speak <some_language> {<language>} ((,|and|or|, and) <some_language> {<language>})*
    - (I am) fluent in {<language>} ((,|and|, and) {<language>})*
    - I know <some_language> {<language>} <close>
    - I am a native {<language>} speaker
    - my (native language|first language|mother tongue) is {<language>}
    - I am a native speaker of {<language>}
    - I am bilingual [in|,] {<language>} and {<language>}
    - '{<language>} is my (native|first|second|mother) (language|tongue)'
    - my {<language>} is (fluent|pretty good|good|decent|ok|okay|rusty|basic)
    - native {<language>} speaker here
    - I am (conversational|proficient) in {<language>}
  dislikes:
    - I (hate|dislike|detest|loathe|despise|can not stand|do not <adverb>* (like|enjoy|care for)|[have] never [<adverb>] liked) {<thing>|to (<pastime>|cook|drive|fly|run|read|exercise|dance|travel|shop) <close>} [(, {<another>})* [,] (and|or) {<another>}]
    - I (is|was) <adverb>* (not|never) [<adverb>] (a [big|huge] fan of|much of a fan of|into|fond of|keen on|big on) {<thing>} [(and|or) {<another>}]
    - (can not stand|hate) {-(to|<ing>) <thing>} <close>
    - not a [big|huge] fan of {<thing>}
    - I am not (a|much of a) {(coffee|tea|cat|dog|beach)} person
    - '{<topic>} (is|''s) (not|not really) my (thing|cup of tea)'
    - I could never stand {<thing>}
  favourite_food:
    - my favourite (food|dish|meal|cuisine) <is_now> {<thing>}
    - (I) favourite (food|dish|meal|cuisine) <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> (food|dish|meal|cuisine) (<close>|&(of all time|ever|since))'
  favourite_drink:
    - my favourite (drink|beverage) <is_now> {<thing>}
    - (I) favourite (drink|beverage) <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> (drink|beverage) (<close>|&(of all time|ever|since))'
  favourite_colour:
    - my favourite colour <is_now> {<thing>}
    - (I) favourite colour <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> colour (<close>|&(of all time|ever|since))'
  favourite_book:
    - my favourite (book|novel) <is_now> {<title>}
    - (I) favourite (book|novel) <is_now> {<title>}
    - '{<topic>} <is_my_favourite> (book|novel) (<close>|&(of all time|ever|since))'
  favourite_film:
    - my favourite (film|movie) <is_now> {<title>}
    - (I) favourite (film|movie) <is_now> {<title>}
    - '{<topic>} <is_my_favourite> (film|movie) (<close>|&(of all time|ever|since))'
  favourite_show:
    - my favourite [tv] (show|series) <is_now> {<title>}
    - (I) favourite [tv] (show|series) <is_now> {<title>}
    - '{<topic>} <is_my_favourite> [tv] (show|series) (<close>|&(of all time|ever|since))'
  favourite_artist:
    - my favourite (artist|singer|band|actor|musician) <is_now> {<thing>}
    - (I) favourite (artist|singer|band|actor|musician) <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> (artist|singer|band|actor|musician) (<close>|&(of all time|ever|since))'
  favourite_game:
    - my favourite [video|board] game <is_now> {<thing>}
    - (I) favourite [video|board] game <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> [video|board] game (<close>|&(of all time|ever|since))'
  favourite_sport:
    - my favourite sport <is_now> {<thing>}
    - (I) favourite sport <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> sport (<close>|&(of all time|ever|since))'
  favourite_animal:
    - my favourite animal <is_now> {<thing>}
    - (I) favourite animal <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> animal (<close>|&(of all time|ever|since))'
  favourite_season:
    - my favourite season <is_now> {<thing>}
    - (I) favourite season <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> season (<close>|&(of all time|ever|since))'
  likes:
    - I (like|love|enjoy|adore|prefer -(<given_name> <close>)|have <adverb>+ (loved|liked|enjoyed)|(fell|is) in love with|have been (loving|enjoying)) <things>
    - I (like|love|prefer) {to -(think|say|believe|hear|see|know|keep|be|have|get|make sure|use|add|<adverb>) <action>|to get (lost|creative|outside) <object>} (<object_done>|&or)
    - I am ((a|such a) [big|huge|massive|die-hard] (fan|lover) of|[more] into|fond of|keen on|passionate about|obsessed with|crazy about|interested in|addicted to|hooked on|big on|fascinated (by|with)|intrigued by|all about|drawn to|a sucker for|a [<word>] supporter of) <things>
    - I am (a|an) [big|huge|massive|avid] {-(big|huge|massive|avid) <word> [<word>]} (fan|lover|enthusiast|nerd|buff) -of
    - I (support|root for) {[the] <proper>} <close>
    - I (have a (passion|soft spot|love|thing|weakness) for|listen to|have [<adverb>] been listening to|dabble in|[find myself] (gravitate|gravitating) (toward|to)|can not get enough of|[have] (grown|gotten) [<adverb>] (fond of|to love|attached to)) <things>
    - I (got|have gotten|have got|is getting|have been getting) [<adverb>|back] into <things>
    - I (took up|taken up|have taken up|picked up|started|have started|have been (doing|dabbling in|practicing|practising)) {<pastime>|<game>} <done> -(a|an|the|my|this|that|some|it)
    - I (started|have been) {<pastime>} &(<count> <unit>|for|since|when|at)
    - I find {<topic>} [so|really|very] (relaxing|fascinating|therapeutic|fun)
    - '(another|one|a|the) <word> [that] i <adverb>* (like|love|enjoy) [most|the most] is [the] {<thing>}'
    - (big|huge) fan of <things>
    - (love|loving) {&<ing> <thing>|a good <noun>} (<close>|&with)
    - besides {<pastime>} , i <adverb>* (like|love|enjoy) <things>
    - I (like|love|enjoy) <light_verb> and {<activity>}
    - I have a sweet tooth {=sweets}
    - '[(one|some) of] my [personal|all-time|all time|absolute|current|other] (favourite|go-to) [-(part|thing|memory|moment|<word> memory) <word> [<word>] [<word>]|thing to <word>] [(for|to) <word> [<preposition> <word>]] (<is_now>|its|include) [the|a|this <praise>] [<praise>] <things>'
    - my (hobby|hobbies|passion|interests) (is|include) <things>
    - '[the] {<topic>} [and {<topic>}] <adverb>* [really|definitely] (is|''s|have [always] been|have become|have to be|might be|must be) <adverb>* ([one of|some of] my [personal|all-time|all time|absolute|biggest|main|new|other|top|current] (favourite -(part|memory|moment)|passion|hobby|hobbies|go-to|jam|thing|top pick|escape|happy place|team|therapy|stress (fix|relief|reliever)|life <close>)|(a|an) [big|huge|all time|all-time] (passion|hobby|favourite) (of mine|for me)|on my list of favourites|(like therapy|therapy|therapeutic) for me)'
    - '{<topic>} [and {<topic>}] <adverb>* ([have always] (fascinate|fascinated) me|(bring|give) me [so much|such|a lot of] (joy|happiness)|make me [so] happy|help me (unwind|relax|destress))'
    - I am a <adverb>* {(coffee|tea|cat|dog|beach)} person
    - '{<proper>|<pastime>} (is|''s) at the top of my list'
    - I (share|have) a love (for|of) <things>
    - '{<pastime>} [and {<pastime>}] (is|''s|have [always] been) my [<word>] (outlet|haven|sanctuary|way to (relax|unwind))'
    - I have a favourite <word> [<word>] [in <proper>] called {<proper>}
    - '{<quoted>} [,] [it] (is|''s) (a|an|my) [all time|all-time] favourite'
    - my (favourite|favourites) , {<proper>} &<end>
    - I is (a|an) (avid|keen|big|huge) (reader {=reading}|runner {=running}|hiker {=hiking}|gamer {=gaming}|cyclist {=cycling}) <close>
    - (I) (absolutely|really|totally|also) -<plural> (love|enjoy|adore|like) <things>
    - I spend (most of|a lot of|all|all of) [my] [free|spare] time {<activity>}
    - I spend my (free|spare) time {<activity>}
    - I am (a|an) (bookworm {=reading}|gamer {=gaming}|foodie {=food}|cinephile {=films}) <close>
    - (I am) (obsessed with|really into|super into|big into) <things>
    - I (like|love) to go {<pastime>} (and|or) {<pastime>}
    - I (like|love|enjoy) {<thing>} (and|or) (sometimes|also|especially) {<another>}
  diet:
    - I am [a|an] [strict] {<diet>} (<close>|&(for|since))
    - (I) [have] (went|gone|became|become|turned|eat|keep) [a] {<diet>} (<done>|only|food)
    - I (is on|follow|eat) (a|the) [strict] {<diet>} diet
    - as a {<diet>} &(,|<about_me>)
    - (I am) (on|doing|following) {keto|paleo|intermittent fasting} (<close>|&(since|for|at the))
    - '{<diet>} here &(,|<end>)'
    - I (stopped|quit|gave up) being [a] {!<diet>}
    - (I am) {<diet>} (for <count> <unit>|since <any>) <close>
    - I am (a|an) {<diet>} (who|trying|looking)
    - I (have been|is) eating {<diet>} <done>
  avoids:
    - I (do not [<adverb>] eat|never eat|can not eat|no longer eat|(stopped|quit|gave up|avoid) eating) [any] {-(breakfast|out|enough) <noun>} [(, {<noun>})* [,] (and|or) {<another>}]
    - I (avoid|gave up|quit|cut out|can not have|do not do|stay away from|steer clear of|have (cut out|given up)|is (off|avoiding|cutting out)) {<foodstuff>} <done> [(, {<foodstuff>})* [,] (and|or) {<foodstuff>} <done>]
    - I (eat|started eating|is eating) {!<noun>} (again|now)
  allergic_to:
    - (I am) allergic to {<allergen>} [(, {<allergen>})* [,] (and|or) [to] {<another>}|(, {<another>})+ -? &<end>]
    - I (have|have got|developed) [a|an] [severe|mild|bad|serious] {-(severe|mild|bad|serious|food|seasonal) <word> [<word>]} allergy
    - I have ((a|an) [severe|mild|bad|serious] allergy|[severe|mild|bad|serious] allergies) to {<allergen>} [(, {<allergen>})* [,] and {<another>}]
    - I (outgrew|have outgrown|grew out of) my {!<word>} allergy
    - I (get|break out in) (hives|a rash) from {<allergen>}
    - I carry an epipen for {<allergen>}
    - '[severe] {peanut|nut|tree nut|shellfish|egg|dairy|soy|sesame|penicillin|latex} allergy here'
  intolerant_to:
    - I am ({<word>} intolerant|intolerant to {<noun>}|lactose-intolerant {=lactose})
    - I have [a] {<word>} intolerance
    - '{lactose|gluten} intolerant here'
    - I can not (digest|tolerate) {lactose|gluten|dairy|milk|wheat}
    - I am sensitive to {gluten|lactose|dairy|caffeine} <done>
  has_condition:
    - I (have|have got|have had|suffer from|live with|struggle with|deal with|(was|got|have been) [<adverb>] diagnosed with) [severe|mild|bad] {<condition>} -about <done> [(, {<condition>})* [,] and {<condition>}]
    - I (was|got|have been) [<adverb>] diagnosed with {<noun>}
    - I am [a] (diabetic {=diabetes}|asthmatic {=asthma}|autistic {=autism}|dyslexic {=dyslexia}|epileptic {=epilepsy}|(celiac|coeliac) {=coeliac disease}|(colourblind|colorblind|colour blind) {=colour blindness}) <done>
    - I [have] recovered from {!<condition>}
    - I am [a] (type (1|one) diabetic {=type 1 diabetes}|type (2|two) diabetic {=type 2 diabetes}|prediabetic {=prediabetes}|(anemic|anaemic) {=anaemia}|(deaf|hard of hearing) {=hearing loss}) (<close>|&(in|since))
    - (I am) (recently|just|newly) diagnosed with {<noun>}
    - (diabetic {=diabetes}|asthmatic {=asthma}|(celiac|coeliac) {=coeliac disease}) here
    - as a (diabetic {=diabetes}|(celiac|coeliac) {=coeliac disease}) &([,] <about_me>)
    - as someone with {<condition>} &([,] <about_me>)
    - I am (living|struggling|dealing) with [severe|mild|bad] {<condition>} -about <done>
    - I get [bad|chronic|frequent] {migraine|panic attacks|eczema|vertigo} <done>
    - I am [a] (blind {=blindness}|(recovering|recovered) alcoholic {=alcoholism}|paralyzed {=paralysis}|(near|short) sighted {=myopia}) <close>
  health_state:
    - I am [<count> (week|month)] {pregnant} <done>
    - (I am) <count> (week|month) {pregnant} &(and|here|with|now|,|<end>)
    - I am expecting (a baby|twins|my (first|second|third)) {=pregnant} <done>
  takes:
    - I (take|is on|is taking|started [taking]|have been (on|taking)|(was|got) prescribed) [<dose> [of]] {<medicine>} [<dose>] (<often>|<done>) [and {<medicine>}]
    - (my|the) (doctor|gp|psychiatrist) (put me on|prescribed [me]) {<medicine>}
    - (I) (stopped taking|quit taking|came off|went off|is off) [the|my] {!<medicine>} <done>
    - I (take|is on|is taking|(was|got) prescribed) (<digits> (mg|mcg) [of] {<word>}|{<word>} <digits> (mg|mcg)) <done> [<often>]
    - (I) (currently|been) (on|taking) {<medicine>} [<dose>] <done>
  plays:
    - I (play|is playing|have been playing|started playing|picked up) [a lot of|some] -(<proper> (today|tonight|right now)) ({<proper>}|{-<vague> <word> games}|(a|an|another|this) [<word>] [<word>] [<word>] (game|rpg) called {<quoted>|<noun>})
    - I [can <adverb>*] (play|have been playing|started playing|know how to play) [a lot of|the] {<game>} (<done>|professionally) [(, [the] {<game>})* [,] and [the] {<game>}]
    - I (stopped|quit|gave up) [playing] [the] {!<game>} <done>
    - I (decided|did decide) to start playing [the] {<game>} <done>
    - I am (on|in) (a|the|my) [<word>] {<game>} (team|league|club)
    - I am (a|an) [<word>] {<game>} player <close>
  uses:
    - I (use|code in|program in|write|develop in|work with &<tool>|is using|have been using|started using) [a|an|the] {<tool_name>} [(, {<tool_name>})* [,] (and|or) [a|an] {<tool_name>}] [[now] instead of {!<tool_name>}|on [a] {<system>|<device>}|with {<tool>} <done>]
    - I use {-<ed> <noun>} (for|as my|at work|daily|every day)
    - (I) [have] (switched|migrated|changed|moved) [over] from [a|an] {!<tool> <done>} to [a|an] {<noun>}
    - (I) [have] switched [over] from [a|an] {!<tool_name>} to [a|an] {<tool_name>}
    - (I) [have] (switched|migrated) [over|back] to [a|an] {<tool_name>} [from {!<tool_name>}]
    - (I) [have] (stopped using|quit using|ditched|uninstalled) {!<tool_name>}
    - I (have|have got|own|is on|got|bought) (a|an) [new] {<device>} <done>
    - I (is on|run|is running) {<system> [<digits>]} <done>
    - my [main|preferred] (editor|ide|browser|laptop|phone|os|shell) is [a|an] {<tool_name>}
    - my (laptop|computer|pc|desktop|phone|server) (runs|is running|is on) {<system> [<digits>]} <done>
    - my [tech] stack is {<tool_name>} [(, {<tool_name>})* [,] and {<tool_name>}]
    - (I) [have] moved [over] to {<tool>} <close>
    - I am (a|an) [long time|longtime|heavy] {<tool>} user
    - '{<tool>} user here'
    - I (edit|design|draw|work|take notes|do everything) in {<tool>} <done>
    - (I am) (on|running) {<system> [<digits>]} <close>
  drives:
    - I drive ({(a|an) -(hard|lot|bit) <noun>}|{[<word>] <car>} <done>)
    - I (have|have got|own|bought|got|lease) {(a|an) [<word>] [<word>] <car>} <done>
    - I sold my [old] {!<car>} <done>
    - my car is {(a|an) [<word>] <car>} <done>
    - I (is driving|have been driving) {(a|an) [<word>] <car>} <done>
    - I do not drive (the|my) {!<car>} (anymore|any more)
  habit:
    - I smoke {=smoke} [<often>|cigarettes] <close>
    - I drink [alcohol] {=drink alcohol} <close>
    - I am a (smoker {=smoke}|non-smoker {!=smoke}) <done>
    - (I) [have] [<adverb>] (quit|stopped|gave up|given up) (smoking {!=smoke}|(drinking [alcohol]|alcohol) {!=drink alcohol}|[drinking] coffee {!=drink coffee}) <done> -(a|the)
    - I {(practice|practise|do) <pastime>} <close>
    - I {volunteer (at|for|with) [a|an|the] <noun>}
    - I {keep a (journal|diary)}
    - I {drink (coffee|tea|beer|wine|whiskey|whisky|soda)} <close>
    - I [have to|try to] {([<word> and] <action>|do <noun>|have <noun>) <often> [at <digits>]} -(i|we)
    - I (usually|always|often|normally|typically|regularly|tend to) {-(<any> <object_done>) <action>} <object_done>
    - '<often> [,] i {<action>} <object_done>'
    - I {(bike|cycle|walk|drive|commute|take the (bus|train|subway)) to work} <close>
    - I {(drink|smoke) <count> <word> [of <word>] (a|per) (day|week)}
    - I am sober {!=drink alcohol} &(for|since)
    - I am <count> (year|month) sober {!=drink alcohol}
    - I {(go to (bed|sleep)|wake up|get up) (at|around) <digits> [is|pm]} <close>
    - I {work (from home|remotely)} <close>
    - I {<exercise> [<often>|a lot|often|all the time]} (<close>|&(when|whenever))
    - I {((read|watch|eat|drink|play) <noun>|read|travel|cook|bake|run|walk|draw|paint|exercise|eat out) (a lot|often|all the time)} <close>
    - I {-(play <leisure>) <action>} <leisure>
    - <leisure> [,] i {<action>} <object_done>
    - I {(read|watch|cook|bake|eat) a lot of <noun>} <close>
    - I {collect -(data|my|the|information|feedback) <noun>} <close>
    - I smoke {=smoke} [about|around] (<count>|half a) (pack|cigarette)
  plans:
    - I am {going to &<capital> <place>} {when:<day>} <certain>
    - I am [busy] (getting ready|preparing|stoked|excited|training) for {(a|an|my|our) <object>} [there] {when:<day>} <certain>
    - I am planning {(a|an|my|our) <object>} {when:<day>} <certain>
    - I have {work|school|class} {when:<day>} <certain>
    - I will {be (in|at|on) <object>} [from] {when:<day>} <certain>
    - I {(start|begin|finish|graduate|retire) <object>} {when:<day>} <certain>
    - I (will [be]|is [not !] (going to|planning to|planning on|about to)|plan to|plan on|have to|will not !) [<adverb>] {<doing>} {when:<day>} <certain>
    - (I am) {&<ing> <doing>|off to <object>} {when:<day>} <certain>
    - (I) (have|have got|got) {(a|an|my|<count>) [<word>] ['s] [<word>] <event> <object>} {when:<day>} <certain>
    - I {(leave|fly|move|travel) (to|for) <place>} {when:<day>} <certain>
    - I (will [be]|is (going to|planning to)|plan to) {<doing>} <object_done>
    - I am {&<ing> <doing>|off to <object>} <object_done>
    - I have {(a|an|my) [<word>] [<word>] <event> <object>} <object_done>
    - my {[<word>] <event>} (is|starts|is starting|is coming up|is (scheduled|booked|set) for) {when:<day>}
    - '{-<function> [<word>] (appointment|interview|exam|flight)} {when:<day>} [<hour>] &(,|<end>)'
    - I (cancelled|canceled) (my|the|our) {![<word>] <event>} [for] {when:<day>}

answers:
  - question: where (do|is) <asked> [<adverb>] (live|living|based|located)|(what|which) (city|town|country) (do|is) <asked> [<adverb>] (live|living|based|in)|where did <asked> move
    answer: <reply> [i is in|in|to] {lives_in:<place>} <answered>
  - question: where (is|do) <asked> [<adverb>] [come] from|where did <asked> grow up|where (were|was) <asked> born
    answer: <reply> [from|in] {comes_from:<place>} <answered>
  - question: (what <be>|may i (have|ask)|can i (get|have)|tell me) <whose> [first|full] name|who is i (speaking|talking|chatting) (with|to)
    answer: <reply> [i is] {name:<person_name>} <answered>
  - question: what (should|can|shall|do) i call you
    answer: <reply> {nickname:<person_name>} <answered>
  - question: where do <asked> [<adverb>] work|(who|what company|which company) do <asked> work (for|at)
    answer: <reply> [at|for] {works_at:<employer>} <answered>
  - question: what do <asked> do (for (a living|work)|?)|what <be> <whose> (job|occupation|profession)
    answer: <reply> {works_as:[a|an] <job_title>} <at_employer> <answered>
  - question: what (do|is) <asked> (study|studying)|what <be> <whose> major
    answer: <reply> {studies:<noun>} <answered>
  - question: where do <asked> (study|go to (school|college|university))
    answer: <reply> [at] {studies_at:<school>} <answered>
  - question: how old is <asked>|what <be> <whose> age
    answer: <reply> [<she> (is|'s)] {age:<integer>} [years old] <answered>
  - question: (when|what) <be> <whose> (birthday|date of birth)
    answer: <reply> [on] {birthday:<date>} <answered>
  - question: (what|which) language [do|can] <asked> speak|what <be> <whose> (native language|first language|mother tongue)
    answer: <reply> {speaks:<language>} ((,|and|, and) <some_language> {speaks:<language>})* <answered>
  - question: <asked> allergic to (?|anything|any)|any [food|known] allergies
    answer: <reply> [to] {allergic_to:<noun>} ((,|and|, and) {allergic_to:<another>})* <answered>
  - question: any dietary|dietary (restrictions|requirements|preferences)
    answer: <reply> {diet:<diet>} <answered>
  - question: have [any] pets|what (pets|kind of pet)
    answer: <reply> {has_pet:<count> <animal>} <named> [and {speaker=} {has_pet:<count> <animal>}] <answered>
  - question: have [any] (kids|children|siblings|brothers)
    answer: <reply> {has_family:<count> <member>|<count> (boy|girl) [and <count> (boy|girl)]} <named> [and {speaker=} {has_family:<count> <member>}] <answered>
  - question: what <be> <whose> favourite (food|dish)
    answer: <reply> {favourite_food:<thing>} <answered>
  - question: what <be> <whose> favourite (film|movie)
    answer: <reply> {favourite_film:<thing>} <answered>
  - question: what <be> <whose> favourite (book|novel)
    answer: <reply> {favourite_book:<thing>} <answered>
  - question: what <be> <whose> favourite [video|board] game
    answer: <reply> {favourite_game:<thing>} <answered>
  - question: (what|who) <be> <whose> favourite (band|singer|artist)
    answer: <reply> {favourite_artist:<thing>} <answered>
  - question: what <be> <whose> favourite drink
    answer: <reply> {favourite_drink:<thing>} <answered>
  - question: what <be> <whose> favourite colour
    answer: <reply> {favourite_colour:<thing>} <answered>
  - question: (what|who) <be> <whose> (favourite -(food|dish|colour|part|thing|memory)|hobby|hobbies)|what [kind of|type of] [<word>] do <asked> (like|enjoy) (?|to do|doing|most|best)|what do <asked> do for fun
    answer: <reply> {likes:<another>} [(, {likes:<another>})* [,] and {likes:<another>}] <answered>
  - question: (what|which) [<word>] [<word>] (do|is) <asked> (use|using)|(what|which) (os|operating system|phone|laptop) (do|is) <asked> (on|have|running)
    answer: <reply> [a|an] {uses:<tool_name>} [and {uses:<tool_name>}] <answered>
  - question: (taking|take|on) any (medication|meds|medicine)|(what|which) (medication|meds) (do|is) <asked>
    answer: <reply> {takes:<medicine>} [and {takes:<medicine>}] <answered>
  - question: any [<word>] (conditions|health (issues|problems))
    answer: <reply> {has_condition:<condition>} [and {has_condition:<condition>}] <answered>
  - question: (what|which) [kind of] car do <asked> (drive|have)|what do <asked> drive
    answer: <reply> {drives:(a|an) <noun>} <answered>
