# The word lists of English. docs/facts.md gives the format. A word also matches itself with a final s.
spellings: {
  am: is, are: is, has: have, does: do, im: i is, iam: i is, ive: i have, dont: do not, doesnt: do not, didnt: did not, cant: can not,
  cannot: can not, "can't": can not, "won't": will not, wont: will not, isnt: is not, arent: is not, havent: have not,
  "ain't": is not, gonna: going to, wanna: want to, u: you, ur: your, whats: what is, wheres: where is, shes: she is, hes: he is,
  favorite: favourite, favorites: favourites, fav: favourite, fave: favourite, faves: favourites, favs: favourites, color: colour, bday: birthday, luv: love,
  tmrw: tomorrow, tmr: tomorrow, cuz: because, coz: because, rly: really, yrs: years, yr: year, wk: week, wks: weeks,
  alot: a lot }

words:
  self: i|we|i and my <kin>|my <kin> and i|me and my <kin>
  my: my|our
  close_kin: mom|mum|dad|hubby|husband|wife|bf|gf|boyfriend|girlfriend|partner|son|daughter|grandma|grandpa|granny|roommate|flatmate
  she: she|he
  her: her|his
  be: is|'s|have [<adverb>] been
  kin_adjective: little|big|new|old|oldest|eldest|youngest|older|younger|baby|twin|lovely|good|close|<digits> [(year|month) old]|teenage|elderly|newborn|adult
  not: (do not|not|no longer|never|used to|do not ever) !
  adverb: really|also|still|just|now|currently|actually|absolutely|totally|definitely|personally|honestly|truly|mostly|mainly|
    primarily|finally|recently|already|even|both|all|so|very|quite|pretty|super|kind of|kinda|simply|originally|generally|do|
    genuinely|especially|particularly|basically|officially|happily|severely|highly|extremely|deathly|mildly|slightly|seriously|
    always|usually|only|completely|strictly|too|freaking|fucking|much|probably|do still|generally|certainly|deeply|lately|long|a (little|little bit|bit)|pretty much|usually
  opener: and|but|so|well|oh|ok|okay|yeah|yes|yep|yup|no|nope|nah|hi|hey|hello|btw|fyi|by the way|actually|also|anyway|plus|now|
    honestly|personally|lol|haha|um|uh|hmm|wow|thanks|sure|then|because|since|as|though|although|these days|nowadays|currently|
    lately|recently|right now|guess what|good news|big news|update|unfortunately|sadly|please|remember [that]|note that|
    keep in mind [that]|for the record|just so you know|last (week|month|year)|yesterday|tbh|sorry|man|dude|omg|ah|right|yea|nice|cool|great|i think|i guess|i mean|you know|as for me|for me|
    for context|context|for reference|background|about me|a bit about me|correction|oh and|given [that]|considering [that]|bear in mind [that]|heads up|
    good morning|alright|pls|please note [that]|just fyi|unfortunately|luckily|thankfully|at work|at home|for work|this year|do not forget [that]|
    meanwhile|anyways|besides|also yeah|aw|aww|ha|hah|quick question|ps
  contrast: '[,] (but|now|and now)'
  keeps_subject: just|still|also|been
  command: <opener>* please|[so] [just] (use|write|speak|run|take|play|keep|teach|avoid|go|support)
  fronted: '{when:<day>} [<hour>] [,]'

  # What states a fact wherever it stands in a clause.
  mention:
    - my [<kin_adjective>] {relative:<kin>|<pet>} ({name:<proper_name>|<known_name>}|, {name:<proper_name>} &(,|<end>)|[,] (his|her|whose) name is {name:<person_name>})
    - my [severe|mild|bad] {speaker=} {allergic_to:-(<kin>|<pet>|severe|mild|bad|food|seasonal|new|old|own|only|worst|other|main|first|daily) <word>} allergy -(meds|medication|test|shot)
    - my {speaker=} {has_condition:-(anxiety|depression|<word> (condition|cancer)) <condition>} &(is|have|and|make|mean|flare|flared|keep|get|act|,|<end>)
    - my {speaker=} {takes:-(<word> [<word>] (medication|meds)) <medicine>} (dose|dosage|prescription)
    - my [new|current|day] job {speaker=} (at {works_at:<proper>}|as {works_as:(a|an) <job_title>}) &(is|,|<end>)
    - my [new|<digits>] {speaker=} {drives:<car>} <done>
    - my favourite {speaker=} (singer|band|artist) [,] {favourite_artist:<proper>}
    - (my|our) [shared] (love|passion) (for|of) {speaker=} <things>
    - (got|gotten) me into {speaker=} {likes:<thing>}
    - (one of|some of) my favourite [<word>] [<word>] [,] {speaker=} {likes:<quoted>}
    - make me love {speaker=} {likes:<thing>}
    - my {speaker=} {studies:<language>|piano|guitar|violin} (lesson|class|classes|teacher)
    - losing my job {speaker=} {works_at=none} &(was|is|have|,)
    - my {speaker=} ({!has_family=a boyfriend} boyfriend|{!has_family=a girlfriend} girlfriend) (broke up with|dumped) me

  # What does so even within a question.
  presupposed: (for|to|with|get|buy|give|tell|about|take|help|teach|feed) my [<kin_adjective>] {relative:<kin>|<pet>} {name:<proper_name>|<known_name>} &(for|a|an|to|on|about|,|<end>)

  # After these, the rest of the turn asserts nothing.
  fiction: pretend|roleplay|role-play|role play|roleplaying|act as|in character|let 's (say|play|imagine)|lets (say|play|imagine)|
    imagine (i|we|that|you|my)|suppose (i|we|that|my)|hypothetically|you is (playing|now)|in (this|my|the) (story|novel|game|scenario|dream) [,] i|
    (write|draft|compose) [me|us] (a|an|the|some) [<latin>] [<latin>] (story|poem|song|letter|email|bio|essay|sentence|dialogue|post|script|monologue)|
    (wrote|writes|said|says|reads|texted|following|example|sentence|quote|message|email|lyrics) , <end>|example sentence|my character|
    you is (a|an|my) [<word>] (<job>|<kin>) [,] [and] i is (a|an|your)|i is (a|your) (customer|character|patient) and|
    in my (story|novel|screenplay|campaign)|(for|in) (the|my|our) (dnd|d&d|rpg|larp) [<word>] , i
  # With these, none of the turn does.
  material: translate -(<ing>|to a|into action|(this|a|the|my) (letter|document|email|page|menu|contract) (?|for me ?))|how (do|would|can) (you|i) say|how to say|proofread|rephrase|paraphrase|
    (fix|check|correct) (the|my|this) (grammar|sentence|spelling)|(rewrite|correct) (this|the following)|is this (sentence|grammatical)
  request_for_material: translate|proofread|rephrase|pretend|role play|roleplay|your character|(what|which) (text|sentence)
  retraction: just kidding|jk|only joking|just joking|i is (kidding|joking)|i lied|said no one
  # After these, the rest of the sentence asserts nothing.
  unreal: if|unless|wish|hope|hoping -to|hopefully|suppose|supposing|assuming|assume|imagine|whether|maybe|perhaps|someday|one day|dreamt|dreamed|
    said|says|claims|claimed|thinks|thought|assumed|assumes|believes|told (him|her|them|everyone|people|me)|tells|wrote|asked|asks|
    (you|they|people) (think|say|believe)|not (true|that|like|think|say|saying|mean|sure)|never said|say (i|that i|my)|in case|doubt|lie that
  # After these, the rest of the clause asserts nothing.
  subordinate: when|whenever|once|until|before -that|after -(that|losing my job)|where|wherever|while|(do|did|is|can|could|should|would|will|shall|may|have) (i|we)|
    (do|did) my|whatever|like i
  # This ends such a clause where the comma was left out.
  main_clause: -(<function>|<opener>|<adverb>) <latin> i
  question_start: what|where|which|how|who|why|any|(can|could|would|do|is|should|will|have) (you|i|we|there|it)|so|and you
  question_end: ', (right|correct|do not i|is not i|no) ?'
  asking: (what|where|when|how|which) (is|'s|do) (you|your)|tell me (your|where|what)
  hypothetical: if|would|could|wish|imagine|pretend|want
  open_question: or|what|where|which|who|when|how|why
  yes_or_no:
    - '[oh|well|haha] [,] (yes|yeah|yep|yup|sure|of course|absolutely|definitely|i do|i is|correct) [[,] i (do|is|have)] &(<end>|, -(no|not|but not|right))'
    - (nope|nah) ! -(but|just|only)
    - '[oh|well|haha] [,] (no|nope|nah|not really|not anymore|not any more|not at all|never|i do not|i is not) ! [[,] i (do|is|have) not] &(,|<end>)'

  # Where a value ends.
  function: i|me|you|he|she|it|its|we|they|him|her|them|us|my|your|his|our|their|this|that|these|those|there|here|is|'s|was|were|be|been|
    have|had|do|did|will|would|can|could|should|might|must|not|and|or|but|so|because|since|as|if|when|whenever|while|where|which|who|what|how|why|
    than|then|though|although|until|unless|in|on|at|to|for|from|with|without|by|of|about|after|before|during|over|into|like|near|through|
    around|under|between|instead|too|also|now|anymore|any more|again|still|just|very|really|lol|haha|lmao|btw|tbh|tho|a|an|the|a lot|lately|
    recently|currently|nowadays|today|tonight|tomorrow|yesterday|ago|every|everyday|each|all|always|never|sometimes|often|usually|mostly|
    especially|right now|more|most|much|best|better|either|myself|actually|originally|already|yet|soon|please|thanks|daily|fluently|well|
    (last|next) (<unit>|<weekday>|<month>|weekend|summer|winter|spring|fall|autumn|night)|<count> <unit> (ago|back)|
    remotely|called|named|together|alone|even|right <close>|rn|atm|personally|honestly|overall|ever|back|such|occasionally|regularly|makes|gives|helps|sounds|seems|(full|part) time|full-time|part-time|
    easily|hands down|sometime|frequently|anyway|obviously|unfortunately
  word: -<function> <latin>
  done: '&(<function>|studying|majoring|,|、|<end>)'
  close: "&(,|<end>|and|but|so|because|too|now|anymore|any more|lol|haha|btw|tbh|though|as well|either|a lot|very much|so much|i|what|how|can)"
  unit: day|week|month|year
  count: <integer>|a|an|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|a few|a couple [of]|several
  gender: female|male|woman|man|guy|girl|f|m
  vague: idea|way|thing|stuff|one|ones|lot|bit|fact|part|kind|type|sort|feeling|thought|sound|look|vibe|moment|pic|picture|photo|post|
    everything|anything|something|nothing|everyone|anyone|someone|somebody|nobody|somewhere|anywhere|nowhere|everywhere|both|either|neither|
    same|other|others|another|some|any|many|no|none|yes|yeah|ok|okay|sure|nope|hmm|idk|dunno|whatever|sorry|hi|hello|hey|secret|private|
    ya|yours|mine|option|suggestion|answer|plan|approach|point|good|great|nice|cool|fine|awesome|amazing|bad|hard|tough|tricky|probably|maybe|
    skip|pass|guess|depends|rather|unsure|oh|wow|um|uh|thank|wait|stop|cancel|forget|tell|nevermind|definitely|different|certain|specific
  noun: -<vague> <word> [<word>] [<word>] [<word>] <done>
  name_word: -(<vague>|<month> <digits>|<weekday>|<digits>|<verb>|<state>) <word>
  proper_name: '&<capital> -<plural_verb> <name_word> [&<capital> <name_word>]'
  plural_verb: lives|works|likes|loves|hates|speaks
  # A name that needs no capital to be known.
  known_name: <given_name>
  given_name: adam|ahmed|alex|ali|alice|amanda|amy|ana|andrew|anna|ben|bella|carlos|charlie|charlotte|chloe|chris|claire|coco|daisy|dan|daniel|dave|
    david|elena|eli|emily|emma|eric|ethan|fatima|george|hannah|harry|henry|isabella|jack|jake|james|jane|jason|jen|jennifer|jess|jessica|joe|john|jose|
    josh|juan|julia|kate|katie|kevin|laura|leo|liam|lily|linda|lisa|loki|lola|lucas|lucy|luis|luke|luna|maria|mary|matt|max|maya|mia|michael|mike|milo|
    mohammed|molly|nala|nick|nina|noah|oliver|olivia|omar|oscar|paul|peter|priya|rachel|raj|rex|rocky|ryan|sam|sara|sarah|simba|sofia|sophia|sophie|
    steve|susan|thomas|tim|toby|tom|zoe|
    marcus|stefan|mark|jacob|william|robert|richard|joseph|charles|matthew|anthony|brian|nathan|tyler|samuel|simon|patrick|greg|
    elizabeth|margaret|karen|nancy|ashley|megan|lauren|nicole|natalie|rebecca|victoria|isabel|ava|ella|aisha|hassan|yusuf|diego|pedro|ivan|wei|yuki
  person_name: <name_word> [[van|de|von] <name_word>] [&<capital> <name_word>] <done>
  state: back|home|busy|tired|happy|sad|glad|ready|done|late|sick|new|sure|excited|stuck|lost|confused|curious|hungry|bored|crazy|later|young|
    old|wrong|right|weird|long|common|unique|spelled|spelt|pronounced|up|out|off|down|<nationality>|<diet>|married|single|pregnant|allergic|<job>
  verb: work|live|go|get|make|take|love|hate|enjoy|want|need|think|feel|know|see|find|try|use|play|speak|study|eat|drink|keep|prefer|got|went|
    made|took|moved|grew|teach|run|own|drive|plan|hope|look|come|came|started|decided|spend|help|give|let|put|connect|share|meet|learn|<ed> <done>
  proper: '&<capital> <word> ([of|de|of the|the] &<capital> <word>)* <done>|<quoted>'
  not_place: fear|hope|denial|peace|harmony|moment|present|past|future|world|pain|poverty|constant|bed|head|shadow|sin|luxury|hell|chaos|dream|
    house|apartment|flat|room|kitchen|office|place|area|city|town|next|new (house|place|apartment|home|city)|home|work|school|step|front|side|
    couch|floor|bedroom|<tool>|production|staging|main|line|page|plan|phase|<ing> -<end>|<digits>|<weekday>|<month>|morning|evening|night
  place: '&<capital> -<tool> <proper>|-(<not_place>|<vague>) <word> [<word>] [<word>] <done>|the (<proper>|uk|us|usa|netherlands|philippines|bay area|countryside|suburbs|
    united (states|kingdom)|states|midwest|mountains|(east|west) coast|(north|south|city|country) <close>)'
  employer: <proper>|<company> <done>|-(<count> (<unit>|decade)|years|ages|a (while|long time)|(over|about|almost|nearly) <count>|home|night|it|least|all|<digits>|<not_place>|free|peanuts|cheap|nothing|scale|pace|speed|money|hours|fun|myself|living|once|real) <noun>|the <proper>|
    (a|an|the|my local) [<word>] [<word>|it] <workplace> -(called|named) <done>
  workplace: company|firm|startup|bank|hospital|school|university|shop|store|restaurant|cafe|bar|hotel|agency|clinic|library|factory|lab|
    nonprofit|charity|shelter|studio|bakery|gym|museum|warehouse|supermarket|pharmacy|business|government|airline|college|center|centre|
    post office|mall|zoo|farm|salon|gas station|daycare|kindergarten|plant|club|pub|diner|church|airport|dealership|bookstore|
    nursing home|care home|practice|council|newspaper|garage|theater|theatre
  company: google|amazon|microsoft|apple|meta|facebook|netflix|ibm|intel|oracle|uber|airbnb|stripe|tesla|nvidia|spotify|shopify|salesforce|deloitte|
    accenture|mckinsey|siemens|walmart|boeing|target|costco|starbucks|tesco|ikea|mcdonald ['s]|burger king|fedex|ups
  school: <proper>|the <proper>|[the] university of <word> [<word>] <done>|<word> [<word>] (university|college)|mit|ucla|nyu|stanford|harvard|oxford|cambridge
  job: engineer|developer|dev|programmer|designer|teacher|nurse|doctor|physician|lawyer|attorney|accountant|manager|analyst|scientist|researcher|
    professor|lecturer|writer|author|journalist|editor|artist|musician|photographer|chef|cook|baker|barista|waiter|waitress|bartender|driver|pilot|
    dentist|pharmacist|therapist|psychologist|counselor|counsellor|consultant|architect|electrician|plumber|carpenter|mechanic|farmer|firefighter|
    officer|soldier|librarian|translator|interpreter|freelancer|founder|co-founder|ceo|cto|cfo|director|assistant|receptionist|cashier|vet|
    veterinarian|surgeon|paramedic|midwife|technician|administrator|recruiter|marketer|salesman|salesperson|agent|banker|coach|trainer|instructor|
    tutor|actor|actress|singer|dancer|producer|intern|worker|specialist|entrepreneur|contractor|hairdresser|illustrator|economist|biologist|chemist|
    physicist|physiotherapist|attendant|clerk|secretary|realtor|sre|pm|postdoc|copywriter|filmmaker|florist|nanny|tester|auditor|servant|owner|operator|
    supervisor|coordinator|executive|strategist|planner|advisor|adviser|paralegal|bookkeeper|broker|trader|actuary|statistician|mathematician|historian|
    psychiatrist|pediatrician|radiologist|optometrist|dietitian|nutritionist|hygienist|practitioner|caregiver|carer|welder|builder|painter|barber|
    stylist|trucker|cleaner|janitor|guard|cop|detective|pastor|priest|principal|educator|animator|composer|reporter|admin|sysadmin|rep|representative|
    tech lead|team lead|gp|emt|swe|vp|machinist|surveyor|geologist|solicitor|barrister|homemaker|cardiologist|dermatologist|neurologist|oncologist|
    anesthesiologist|radiographer|
    tour guide|guide|lifeguard|babysitter|housekeeper|maid|butcher|tailor|seamstress|fisherman|rancher|gardener|landscaper|roofer|courier|
    mailman|postman|policeman|fireman|dispatcher|teller|server|hostess|dishwasher|caterer|groomer|zookeeper|model|dj|drummer|guitarist|pianist|
    violinist|novelist|poet|blogger|youtuber|streamer|comedian|athlete|sailor|marine|judge|politician|inspector|investigator|appraiser|underwriter|
    merchandiser|saleswoman|businessman|businesswoman|housewife|landlord|apprentice|labourer|laborer|locksmith|mason|miner|curator|archivist|
    chiropractor|osteopath|doula|orthodontist|sonographer|phlebotomist|pathologist|aide|cna|rn|headteacher|sommelier|brewer|sculptor|videographer
  job_title: -(<aged>|good|bad|great|terrible|big|huge|hard|better|horrible|awful|decent|slow|fast|careful|real|amazing|pretty) [<word>] [<word>] [<word>] <job> -'s (<done>|&(working|based|living))
  at_employer: '[[working] (at|for|with) {works_at:<employer>}]'
  about_me: i|my|(how|what|where|which) [<word>] [<word>] (do|can|should) i|(should|can|do) i
  field: tech|it|finance|marketing|sales|healthcare|education|retail|construction|banking|insurance|law|hr|advertising|publishing|consulting|
    hospitality|software|design|research|logistics|real estate|customer service|accounting|engineering|government|media|security|cybersecurity|
    pharma|biotech|manufacturing|agriculture|fashion|journalism|recruiting|recruitment|procurement|childcare|social work|catering|
    tourism|aviation|shipping|telecom|energy|oil and gas|academia|admin|compliance|operations|public health|data science|fast food
  nationality: american|british|english|irish|scottish|welsh|canadian|australian|german|french|spanish|italian|portuguese|dutch|belgian|swiss|
    austrian|swedish|norwegian|danish|finnish|polish|czech|russian|ukrainian|greek|turkish|chinese|taiwanese|japanese|korean|indian|pakistani|
    vietnamese|thai|filipino|indonesian|mexican|brazilian|colombian|argentinian|nigerian|kenyan|egyptian|israeli|iranian|albanian|romanian|latvian|
    hungarian|bulgarian|croatian|serbian|lithuanian|estonian|slovak|icelandic|malaysian|singaporean|bangladeshi|nepali|sri lankan|lebanese|syrian|
    moroccan|ghanaian|ethiopian|south african|chilean|peruvian|venezuelan|cuban|jamaican
  language: english|german|french|spanish|italian|portuguese|dutch|swedish|norwegian|danish|finnish|polish|czech|russian|ukrainian|greek|turkish|
    chinese|mandarin|cantonese|japanese|korean|hindi|urdu|bengali|tamil|telugu|punjabi|vietnamese|thai|tagalog|indonesian|malay|arabic|hebrew|
    persian|farsi|swahili|hungarian|romanian|albanian|latvian|lithuanian|estonian|serbian|croatian|bulgarian|catalan|irish|welsh|sign language
  some_language: '[fluent|some|basic|a little|a bit of|a little bit of|both|native]'
  diet: vegetarian|vegan|pescatarian|pescetarian|gluten-free|gluten free|dairy-free|dairy free|keto|paleo|halal|kosher|plant-based|plant based|
    low-carb|low carb|teetotal|flexitarian|veggie
  condition: '[type <count>] diabetes|asthma|adhd|autism|anxiety|depression|epilepsy|arthritis|migraine|insomnia|hypertension|eczema|psoriasis|ibs|
    ocd|ptsd|dyslexia|[<word>] cancer|(high|low) (blood pressure|cholesterol)|celiac|coeliac|anemia|anaemia|hay fever|gout|pcos|endometriosis|
    dementia|lupus|tinnitus|sleep apnea|[<word>] (back|knee) pain|chronic <word>|a bad (back|knee)|[a] <word> [''s] (disease|disorder|syndrome|condition)|
    (alzheimer|parkinson|crohn) [''s]|hypothyroidism|fibromyalgia|acid reflux|copd|gerd|bipolar [disorder]|schizophrenia|multiple sclerosis|
    osteoporosis|scoliosis|sciatica|glaucoma|rosacea|acne|vertigo|prediabetes|hyperthyroidism|hashimoto [''s]|[ulcerative] colitis|long covid|
    panic attacks|kidney stones|(social|generalized) anxiety|rheumatoid arthritis|plantar fasciitis|a herniated disc|seasonal allergies|hiv|afib|
    cataract|anorexia|bulimia|emphysema|leukemia|hepatitis [<word>]|cerebral palsy|cystic fibrosis|sickle cell|narcolepsy|neuropathy|
    osteoarthritis|carpal tunnel|heart failure|an (ulcer|eating disorder)|dyspraxia|dyscalculia|hearing loss|bpd|ibd|pmdd|pots|reflux|diverticulitis'
  medicine: insulin|metformin|antidepressant|warfarin|statin|lisinopril|levothyroxine|sertraline|adderall|ritalin|prozac|zoloft|lexapro|
    blood thinner|beta blocker|antihistamine|birth control|melatonin|atorvastatin|omeprazole|lithium|[<word>] [<word>] (medication|meds)|ozempic|wegovy|
    vyvanse|concerta|wellbutrin|bupropion|escitalopram|fluoxetine|citalopram|gabapentin|amlodipine|losartan|metoprolol|prednisone|synthroid|eliquis|
    aspirin|ibuprofen|accutane|lamotrigine|xanax|ssri|creatine|vitamin <word>|<word> supplements|
    venlafaxine|duloxetine|mirtazapine|quetiapine|trazodone|propranolol|ramipril|simvastatin|rosuvastatin|methotrexate|humira|
    xarelto|apixaban|spironolactone|isotretinoin|albuterol|montelukast|cetirizine|zyrtec|claritin|hrt|testosterone|mounjaro|the pill
  dose: <digits> [mg|mcg|units]
  tool: vim|neovim|emacs|vscode|vs code|intellij|pycharm|xcode|cursor|git|github|gitlab|docker|kubernetes|linux|ubuntu|debian|arch [linux]|fedora|
    windows|macos|mac|macbook [pro|air]|iphone|ipad|android|pixel|thinkpad|kindle|python|golang|rust|java|javascript|typescript|ruby|php|kotlin|
    swift|react|vue|django|rails|node|node.js|postgres|postgresql|mysql|sqlite|mongodb|redis|npm|pnpm|yarn|bun|notion|obsidian|figma|sketch|slack|
    jira|excel|photoshop|chrome|firefox|safari|zsh|bash|tmux|aws|azure|terraform|spotify|gmail|outlook|tabs|spaces|zed|nixos|ios|visual studio|
    sublime [text]|helix|android studio|jupyter|pandas|pytorch|tensorflow|matlab|latex|angular|svelte|flask|fastapi|laravel|flutter|tailwind|scala|
    haskell|elixir|sql|gcp|trello|asana|todoist|anki|canva|blender|lightroom|tableau|power bi|quickbooks|salesforce|google (docs|sheets|calendar)|
    poetry|pytest
  tool_name: '(<tool> [<digits>]|&<capital> <word> [&(<capital>|<digits>) <word>]) <done>'
  device: (macbook|mac|imac|iphone|ipad|thinkpad|pixel|kindle|chromebook|samsung [galaxy]|galaxy|dell [xps]|steam deck|apple watch) [<digits>|pro|air|mini] [pro|max|<digits>]
  car: (toyota|honda|ford|chevy|chevrolet|bmw|audi|mercedes|volkswagen|vw|volvo|subaru|mazda|nissan|hyundai|kia|tesla|jeep|lexus|porsche|skoda|peugeot)
    [<car_model>|&<capital> <word>] [<digits>]|<car_model>|minivan|pickup truck
  car_model: prius|corolla|civic|camry|mustang|rav4|cr-v|f-150|outback|wrangler|passat|model (3|y)
  system: windows|macos|linux|ubuntu|debian|fedora|arch [linux]|nixos|android|ios
  game: piano|guitar|violin|drums|bass|cello|flute|saxophone|ukulele|clarinet|trumpet|tennis|football|soccer|basketball|baseball|volleyball|golf|
    chess|hockey|rugby|cricket|badminton|squash|poker|table tennis|video games|board games|pickleball|padel|
    keyboard|banjo|harp|viola|harmonica|trombone|oboe|softball|lacrosse|netball|handball|pool|darts|bridge|mahjong|dnd|d&d|ping pong|sports|
    minecraft|fortnite|valorant|league of legends|world of warcraft|call of duty|overwatch|pokemon
  breed: (labrador|(old|black|yellow|chocolate) lab|goldendoodle|labradoodle|spaniel|rottweiler|pitbull|shiba [inu]|greyhound|retriever|poodle|beagle|husky|corgi|bulldog|terrier|shepherd|pug|chihuahua|dachshund|collie) {relative=dog}|
    (tabby|siamese|maine coon) {relative=cat}|(gecko|lizard|ferret|iguana|chinchilla|tarantula|gerbil|budgie|cockatiel|bearded dragon|pony) {relative=pet}|
    (rat|chicken|goat) {relative=pet} &(named|called)
  animal: '[<digits> (year|month) old] [<word>] [<word>] ({relative:<pet>}|<breed>) <done>'
  member: '[<word>] [<word>] [<word>] -(friend|buddy|colleague|coworker|boss|manager) {relative:<kin>} <done>'
  named: '[[,] (named|called|whose name is) {name:<person_name>} [and {name:<proper_name>} &(,|<end>)]|, {name:<proper_name>} &(,|<end>)]|, {name:<proper_name>} and {name:<proper_name>} &(,|<end>)'

  # What can be liked: no pronoun, nothing that points into the conversation, and no clause.
  chatter: hearing|seeing|having|being -(outdoors|outside|active|in nature|(around|with) <word>|creative|by the)|getting -lost|knowing|(talking|chatting) -(about <word>|(to|with) (people|friends))|<ing> <preposition> (that|this|them|it|you|those|these)|how|living|feeling|making sure|
    doing -<word>|<ing> too much|area|character|family <close>
  category: movie|film|book|novel|show|series|game|song|band|team|album|genre
  dangling: safe|positive|good|great|new|big|hot|nice|better|strong|warm|little|few|real
  colour: red|orange|yellow|green|blue|purple|pink|black|white|grey|gray|brown|teal|violet
  light_verb: being|pushing|listening|practicing|playing|watching|trying|making|using|going|taking|finding|creating|sharing|giving|bringing|working|spending|looking|putting
  outdoors: beach|outdoors|ocean|sea|mountains|rain|snow|cold|heat|gym|countryside|city|theatre|theater|summer|winter|fall|autumn|spring|forest|
    woods|trees|sun|cinema|movies|park|lake|<game>
  preposition: to|in|on|with|at|for|into|about|through|around|by|out with|out|up
  phrase: '[different|new|other] <noun> [of [the] <noun>]'
  activity: '&<ing> -(<chatter>|<vague>) <word> [others|[a|an|the|my|some|all] <phrase>|this &(<word> <word> <word>) <phrase>] [<preposition> [the|a|an|my|some] -(<dangling> <done>) <phrase>] <done>'
  topic: -(<chatter>|being with people who|<light_verb> <done> -(<preposition> -(it|that|this|them|you|your|me)|a|an|the|my|some)|<ing> (it|that|this|them|you|me|those|these|your|her|him|how|what))
    (<quoted>|the <proper>|<proper>|the &<capital> <word> [of the] [<word>] [<word>] (series|saga|trilogy|movies|films|books|games)|a good <noun>|the <outdoors> <done>|the colour <colour>|the (beauty|sound|taste|smell|energy|music|works|culture) of [the] <noun>|the [<word>] <colour> colour|the <word> [<word>] (series|games|movies|books|franchise|trilogy|genre)|
    <activity>|-<ing> <phrase>|&<plural> <word> that <word> [<word>] [<word>] <close>)
  thing: <topic> -(is|'s|was|were|of|that|you|will|would|can|who)
  another: -(<verb> -<close>|<adverb>|<opener>|family|friends|(making|bringing|giving) (a|me|it)) <thing>
  amount: all|all [of] the &(<word> (movies|films|books|games))|both|all (kinds|sorts|types) of|a [wide|good] (mix|lot|variety|range|bit) of|lots of|the <category> &(<quoted>|<word>)|<word> such as|
    (a|an|the|this|another) <word> [<word>] [<word>] (called|named)
  things: '[<amount>] {likes:<thing>} [(, {likes:<another>})* [,] (and|or|as well as|but also) {likes:<another>}|, {likes:<another>} (, {likes:<another>})+ &(<end>|, and)]'
  # What is a habit even without a word for how often.
  exercise: hike|swim|jog|meditate|work out|workout|lift weights|knit|sew|crochet|surf|ski|snowboard|skateboard|hunt|vape|go (<pastime>|to (the gym|church))
  leisure: in my (spare|free) time|for fun|as a hobby|to (relax|unwind)
  praise: amazing|awesome|delicious|great|classic|good old|simple|lovely
  pastime: yoga|pilates|photography|pottery|surfing|running|hiking|climbing|painting|drawing|cooking|baking|gardening|knitting|cycling|swimming|
    dancing|boxing|kickboxing|skiing|snowboarding|fishing|camping|reading|writing|journaling|meditating|meditation|volunteering|gaming|crossfit|
    jogging|skating|skateboarding|sailing|kayaking|rowing|hunting|sewing|crocheting|woodworking|birdwatching|bouldering|lifting|
    weightlifting|singing|travelling|traveling|biking|bowling|golfing|diving|skydiving|karate|judo|jiu jitsu|ballet|zumba|tai chi
  foodstuff: butter|eggs|nuts|soy|wheat|salt|caffeine|seafood|beef|meat|red meat|sugar|gluten|dairy|pork|carbs|spicy food
  allergen: '[all|most|some] -((morning|monday|work|people|bullshit|bs|drama|stupidity|meeting|commitment|exercise|idiot|small talk|nonsense) <done>) <noun>'
  action: -(<function>|<vague>|<ed>|<ing>|<not_habit>) <latin> -(it|that|this|them|you|me|those|these|him|her) <object>
  object: -(a few times|a couple) (<digits> is &(<often>|<day>)|-(<object_end>|<often>|<day>) (<latin>|<quoted>))*
  object_end: i|you|your|it|that|this|them|those|these|me|there|here|and|or|but|so|because|if|when|while|which|who|where|since|as|is|was|'s|
    though|lol|haha|from &<day>|too|then|what|how|we|they|he|she|not|until|unless|have been|instead|later|anymore|now
  object_done: '&(and|but|so|because|when|while|which|since|as|though|lol|haha|too|then|instead|anymore|now|i|,|<end>)'
  not_habit: think|feel|want|need|know|like|love|hate|enjoy|prefer|hope|wish|say|tell|find|forget|wonder|appreciate|believe|mean|try|see|thought|
    felt|went|got|had|made|found|knew|saw|took|said|keep|end|seem|look|learn|miss|remember|agree|get -up|make sure|put|struggle|use|<adverb>|grow|ask|choose|pick|meant|used|sent|bought|gave|met|wrote|ran|ate|left|lost|won|watch on|bring up
  often: (every|each) [single|other] (day|morning|evening|night|week|weekend|month|year|summer|winter|afternoon|<weekday> [morning|night])|everyday|daily|
    weekly|regularly|(once|twice|<count> times|<count> days) (a|per) (day|week|month|year)|on (weekends|weekdays|the weekends)|on &<plural> <weekday>|most (days|mornings|nights|weekends)|
    (once|twice) (daily|weekly)|on the weekend|(after|before) work

  weekday: monday|tuesday|wednesday|thursday|friday|saturday|sunday
  month: january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec
  date: <month> [the] <digits> [[,] -<integer> <digits>]|[the] <digits> [of] <month> [-<integer> <digits>]
  day: tomorrow|tonight|the day after tomorrow|this (evening|afternoon)|[this|next|this coming|on] -<plural> <weekday>|(this|next) (week|weekend|month)|
    next year|(on|over|for) the weekend|[on] <date>|(in|next|this) <month>|in <count> (day|week|month)
  hour: morning|afternoon|evening|night|at <digits> [is|pm]
  event: appointment|interview|exam|test|meeting|flight|trip|wedding|party|concert|conference|presentation|surgery|deadline|date|class|game|match|
    race|marathon|recital|show|vacation|holiday|checkup|lesson|competition|tournament|audition|reservation|practice|
    haircut|scan|operation|viewing|session
  doing: (have|do|see|get) (a|an|my|the) <object>|(have|do|see|get) <word> <object>|-(<function>|<not_habit>|<vague>|turning <digits>|dying|thinking|hoping|feeling|looking|wondering|trying|considering|getting (excited|ready)|going to <verb>|planning)
    <latin> <object>
  certain: -([<hour>] [,] (if|unless|maybe|or))
  reply: (<opener> [,])* [it is|it 's|its|that 's|probably|mostly|just|only]
  answered: '&(,|<end>|is (fine|good|ok)|works|please|easily|hands down|for sure|now|mostly|actually|lol|btw|and you|these days|at the moment)'
  asked: you|your {relative:<kin>|<pet>}
  whose: your|your {relative:<kin>|<pet>} ['s]
  # A title may hold an "and".
  title: <thing>|<proper> and [the] <proper>
  is_my_favourite: <adverb>* (is|'s|have [always] been) <adverb>* my [all time|all-time|absolute] favourite
  is_now: "[of all time|ever] (is|'s|have to be|would be|would have to be) [<adverb>|probably] [not !]"
