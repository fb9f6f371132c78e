# English. docs/facts.md gives the format. A word also matches itself with a final s.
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
  material: translate -(<ing>|to a|into action)|how (do|would|can) (you|i) say|how to say|proofread|rephrase|paraphrase|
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
  count: <integer>|a|an|one|two|three|four|five|six|seven|eight|nine|ten|a few|a couple [of]|several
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
    steve|susan|thomas|tim|toby|tom|zoe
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
  employer: <proper>|<company> <done>|-(home|night|it|least|all|<digits>|<not_place>|free|peanuts|cheap|nothing|scale|pace|speed|money|hours|fun|myself|living|once|real) <noun>|the <proper>|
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
  tool_name: '(<tool>|&<capital> <word> [&(<capital>|<digits>) <word>]) <done>'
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
    race|marathon|recital|show|vacation|holiday|checkup|lesson|competition|tournament|audition|reservation|practice
  doing: (have|do|see|get) (a|an|my|the) <object>|(have|do|see|get) <word> <object>|-(<function>|<not_habit>|<vague>|turning <digits>|dying|thinking|hoping|feeling|looking|wondering|trying|considering|getting (excited|ready)|going to <verb>|planning)
    <latin> <object>
  certain: -([<hour>] [,] (if|unless|maybe|or))
  reply: (<opener> [,])* [it is|it 's|its|that 's|probably|mostly|just]
  answered: '&(,|<end>|is (fine|good|ok)|works|please|easily|hands down|for sure|now|mostly|actually|lol|btw|and you|these days|at the moment)'
  asked: you|your {relative:<kin>|<pet>}
  whose: your|your {relative:<kin>|<pet>} ['s]
  is_my_favourite: <adverb>* (is|'s|have [always] been) <adverb>* my [all time|all-time|absolute] favourite
  is_now: "[of all time|ever] (is|'s|have to be|would be|would have to be) [<adverb>|probably] [not !]"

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
  birthday:
    - my (birthday|date of birth|birth date) (is|'s|falls) [<adverb>] [not !] [on|in] {<date>|<month> -<digits>|-<integer> <digits>}
    - I was born on {<date>}
    - '{<date>} is my birthday'
    - (today (is|'s) my birthday|(it 's|its|it is) my birthday today) {=today}
    - my birthday (is|'s) today {=today}
    - (I) (birthday|dob) (is|'s) [on] {<date>}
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
    - I am {(a|an) [<word>] [<word>] [<word>] (student|undergrad|freshman|sophomore)} <done> [at {studies_at:<school>}] [(studying|majoring in) {studies:<noun>}]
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
    - I (go to|attend) {<word> [<word>] (university|college)|[the] university of <word>|mit|ucla|nyu|stanford|harvard}
    - I am (enrolled|a student) at {<school>}
    - I am attending {<word> [<word>] (university|college)|[the] university of <word>}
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
    - I studied {<noun>} (at {graduated_from:<school>}|in (college|university))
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
  has_pet:
    - I (have|have got|own) {[<count>] <animal>} -(in (my|the|this) (story|novel|game|book)) <named> [[,] and {speaker=} ({<count> <animal>}|{has_family:<count> <member>}) <named>]
    - (I) (adopted|got|rescued|have adopted) {<count> <animal>} <named>
    - I have no {!<animal>}
    - I had to (give away|rehome) my {!<animal>}
    - (I) no {!pets} &(,|<end>|here|yet|at|but)
    - I keep {<count> <animal>|chickens|bees|goats} <done>
    - I am a [proud] {dog|cat} (owner|mom|mum|dad|parent) <done>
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
    - my favourite (book|novel) <is_now> {<thing>}
    - (I) favourite (book|novel) <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> (book|novel) (<close>|&(of all time|ever|since))'
  favourite_film:
    - my favourite (film|movie) <is_now> {<thing>}
    - (I) favourite (film|movie) <is_now> {<thing>}
    - '{<topic>} <is_my_favourite> (film|movie) (<close>|&(of all time|ever|since))'
  favourite_show:
    - my favourite [tv] (show|series) <is_now> {<thing>}
    - (I) favourite [tv] (show|series) <is_now> {<thing>}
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
    - I (like|love|enjoy|adore|prefer|have <adverb>+ (loved|liked|enjoyed)|(fell|is) in love with|have been (loving|enjoying)) <things>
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
    - I (avoid|gave up|quit|cut out|can not have) {butter|eggs|nuts|soy|wheat|salt|caffeine|seafood|beef|meat|red meat|sugar|gluten|dairy|pork|carbs} <done>
    - I (eat|started eating|is eating) {!<noun>} (again|now)
    - I (do not do|stay away from|steer clear of|have (cut out|given up)|is (off|avoiding|cutting out)) {butter|eggs|nuts|soy|wheat|caffeine|seafood|beef|meat|red meat|sugar|gluten|dairy|pork|carbs|spicy food} <done>
  allergic_to:
    - (I am) allergic to {<allergen>} [(, {<allergen>})* [,] (and|or) [to] {<another>}|(, {<another>})+ &<end>]
    - I (have|have got|developed) [a|an] [severe|mild|bad|serious] {-(severe|mild|bad|serious|food|seasonal) <word> [<word>]} allergy
    - I have (an allergy|allergies) to {<allergen>} [(, {<allergen>})* [,] and {<another>}]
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
  plans:
    - I am {going to &<capital> <place>} {when:<day>} <certain>
    - I am [busy] (getting ready|preparing|stoked|excited|training) for {(a|an|my|our) <object>} [there] {when:<day>} <certain>
    - I am planning {(a|an|my|our) <object>} {when:<day>} <certain>
    - I have {work|school|class} {when:<day>} <certain>
    - I will {be (in|at|on) <object>} [from] {when:<day>} <certain>
    - I {(start|begin|finish|graduate|retire) <object>} {when:<day>} <certain>
    - I (will [be]|is [not !] (going to|planning to|planning on|about to)|plan to|plan on|have to|will not !) [<adverb>] {<doing>} {when:<day>} <certain>
    - (I am) {&<ing> <doing>|off to <object>} {when:<day>} <certain>
    - I (have|have got) {(a|an|my|<count>) [<word>] ['s] [<word>] <event> <object>} {when:<day>} <certain>
    - I {(leave|fly|move|travel) (to|for) <place>} {when:<day>} <certain>
    - I (will [be]|is (going to|planning to)|plan to) {<doing>} <object_done>
    - I am {&<ing> <doing>|off to <object>} <object_done>
    - I have {(a|an|my) [<word>] [<word>] <event> <object>} <object_done>
    - my {[<word>] <event>} (is|starts|is starting|is coming up) {when:<day>}
    - '{-<function> [<word>] (appointment|interview|exam|flight)} {when:<day>} [<hour>] &(,|<end>)'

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
    answer: <reply> {age:<integer>} [years old] <answered>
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
