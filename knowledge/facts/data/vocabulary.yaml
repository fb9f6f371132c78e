# The predicates and the kinds of relative. docs/facts.md gives the format.
predicates:
  - name: name
    meaning: What the person is called. The value is the name.
    topic: identity
    single: true
    durable: true
    relation: is_called
    type: name
    en: ["{who} is called {value}", "{who} is not called {value}"]
    zh: ["{who}叫{value}", "{who}不叫{value}"]
  - name: nickname
    meaning: What the person wants to be addressed as. The value is that name.
    topic: identity
    single: true
    durable: true
    relation: goes_by
    type: name
    en: ["{who} goes by {value}", "{who} does not go by {value}"]
    zh: ["{who}的称呼是{value}", "{who}的称呼不是{value}"]
  - name: age
    meaning: The person's age. The value is the number of years.
    topic: identity
    single: true
    relation: has_age
    type: age
    en: ["{who} is {value} years old", "{who} is not {value} years old"]
    zh: ["{who}{value}岁", "{who}不是{value}岁"]
  - name: birthday
    meaning: The person's birthday. The value is the day as it was said, with no year unless one was given.
    topic: identity
    single: true
    durable: true
    relation: has_birthday
    type: birthday
    en: ["{who}'s birthday is {value}", "{who}'s birthday is not {value}"]
    zh: ["{who}的生日是{value}", "{who}的生日不是{value}"]
  - name: lives_in
    meaning: Where the person lives now, or has moved to. The value is the place.
    topic: home
    single: true
    durable: true
    type: place
    en: ["{who} lives in {value}", "{who} does not live in {value}"]
    zh: ["{who}住在{value}", "{who}不住在{value}"]
  - name: comes_from
    meaning: Where the person was born, grew up or is from. The value is the place.
    topic: home
    durable: true
    type: place
    en: ["{who} is from {value}", "{who} is not from {value}"]
    zh: ["{who}来自{value}", "{who}不是来自{value}"]
  - name: nationality
    meaning: The person's nationality. The value is an adjective such as Irish.
    topic: home
    durable: true
    relation: has_nationality
    type: nationality
    en: ["{who} is {value}", "{who} is not {value}"]
    zh: ["{who}是{value}", "{who}不是{value}"]
  - name: works_at
    meaning: Who employs the person. The value is the employer, or none after leaving a job.
    topic: work
    single: true
    durable: true
    type: organization
    en: ["{who} works at {value}", "{who} does not work at {value}", "{who} has no employer"]
    zh: ["{who}在{value}工作", "{who}不在{value}工作", "{who}目前没有工作单位"]
  - name: works_as
    meaning: The person's occupation. The value is such as "a nurse".
    topic: work
    single: true
    durable: true
    type: occupation
    en: ["{who} works as {value}", "{who} does not work as {value}"]
    zh: ["{who}的职业是{value}", "{who}的职业不是{value}"]
  - name: works_in
    meaning: The field or the town in which the person works. The value is that field or town.
    topic: work
    durable: true
    en: ["{who} works in {value}", "{who} does not work in {value}"]
    zh: ["{who}从事{value}工作", "{who}不从事{value}工作"]
  - name: runs
    meaning: A business that the person owns or runs. The value is such as "a bakery".
    topic: work
    durable: true
    type: organization
    en: ["{who} runs {value}", "{who} does not run {value}"]
    zh: ["{who}经营{value}", "{who}不经营{value}"]
  - name: studies_at
    meaning: The school or university that the person attends now. The value is its name.
    topic: study
    single: true
    durable: true
    type: organization
    en: ["{who} studies at {value}", "{who} does not study at {value}"]
    zh: ["{who}在{value}上学", "{who}不在{value}上学"]
  - name: student
    meaning: That the person is a student. The value is the kind, such as "a PhD student".
    topic: study
    single: true
    relation: studies_as
    type: occupation
    en: ["{who} is {value}", "{who} is not {value}"]
    zh: ["{who}是{value}", "{who}不是{value}"]
  - name: studies
    meaning: What the person studies or is learning. The value is the subject.
    topic: study
    type: subject
    en: ["{who} is studying {value}", "{who} is not studying {value}"]
    zh: ["{who}在学{value}", "{who}不学{value}"]
  - name: graduated_from
    meaning: Where the person graduated. The value is the school.
    topic: study
    durable: true
    type: organization
    en: ["{who} graduated from {value}", "{who} did not graduate from {value}"]
    zh: ["{who}毕业于{value}", "{who}不是毕业于{value}"]
  - name: studied
    meaning: What the person has a degree in. The value is the subject.
    topic: study
    durable: true
    type: subject
    en: ["{who} studied {value}", "{who} did not study {value}"]
    zh: ["{who}学的是{value}", "{who}学的不是{value}"]
  - name: married_to
    meaning: Whom the person is married to. The value is the spouse's name, or none after a divorce.
    topic: family
    single: true
    durable: true
    type: person
    en: ["{who} is married to {value}", "{who} is not married to {value}", "{who} has no spouse"]
    zh: ["{who}和{value}结婚了", "{who}和{value}不是夫妻", "{who}目前没有配偶"]
  - name: marital_status
    meaning: Whether the person is single, engaged, married, divorced or widowed. The value is that word.
    topic: family
    single: true
    durable: true
    relation: has_status
    type: status
    en: ["{who} is {value}", "{who} is not {value}"]
    zh: ["{who}的婚恋状况是{value}", "{who}的婚恋状况不是{value}"]
  - name: has_family
    meaning: Children, siblings or a partner that the person has. The value is such as "two sons".
    topic: family
    durable: true
    type: family
    en: ["{who} has {value}", "{who} does not have {value}"]
    zh: ["{who}有{value}", "{who}没有{value}"]
  - name: has_pet
    meaning: An animal that the person keeps. The value is such as "a cat".
    topic: pets
    durable: true
    type: animal
    en: ["{who} has {value}", "{who} does not have {value}"]
    zh: ["{who}养了{value}", "{who}没有养{value}"]
  - name: speaks
    meaning: A language that the person speaks. The value is the language.
    topic: language
    durable: true
    type: language
    en: ["{who} speaks {value}", "{who} does not speak {value}"]
    zh: ["{who}会说{value}", "{who}不会说{value}"]
  - name: likes
    meaning: A thing or an activity that the person likes in general. The value names it.
    topic: preference
    en: ["{who} likes {value}", "{who} does not like {value}"]
    zh: ["{who}喜欢{value}", "{who}不再喜欢{value}"]
  - name: dislikes
    meaning: A thing or an activity that the person dislikes. The value names it. Never denied.
    topic: preference
    opposite: likes
    en: ["{who} dislikes {value}", "{who} does not dislike {value}"]
    zh: ["{who}不喜欢{value}", "{who}不讨厌{value}"]
  - name: favourite_food
    meaning: The person's one favourite food. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite food is {value}", "{who}'s favourite food is not {value}"]
    zh: ["{who}最喜欢的食物是{value}", "{who}最喜欢的食物不是{value}"]
  - name: favourite_drink
    meaning: The person's one favourite drink. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite drink is {value}", "{who}'s favourite drink is not {value}"]
    zh: ["{who}最喜欢的饮料是{value}", "{who}最喜欢的饮料不是{value}"]
  - name: favourite_colour
    meaning: The person's one favourite colour. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite colour is {value}", "{who}'s favourite colour is not {value}"]
    zh: ["{who}最喜欢的颜色是{value}", "{who}最喜欢的颜色不是{value}"]
  - name: favourite_book
    meaning: The person's one favourite book. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite book is {value}", "{who}'s favourite book is not {value}"]
    zh: ["{who}最喜欢的书是{value}", "{who}最喜欢的书不是{value}"]
  - name: favourite_film
    meaning: The person's one favourite film. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite film is {value}", "{who}'s favourite film is not {value}"]
    zh: ["{who}最喜欢的电影是{value}", "{who}最喜欢的电影不是{value}"]
  - name: favourite_show
    meaning: The person's one favourite show. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite show is {value}", "{who}'s favourite show is not {value}"]
    zh: ["{who}最喜欢的节目是{value}", "{who}最喜欢的节目不是{value}"]
  - name: favourite_artist
    meaning: The person's one favourite singer, band or actor. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite artist is {value}", "{who}'s favourite artist is not {value}"]
    zh: ["{who}最喜欢的艺人是{value}", "{who}最喜欢的艺人不是{value}"]
  - name: favourite_game
    meaning: The person's one favourite game. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite game is {value}", "{who}'s favourite game is not {value}"]
    zh: ["{who}最喜欢的游戏是{value}", "{who}最喜欢的游戏不是{value}"]
  - name: favourite_sport
    meaning: The person's one favourite sport. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite sport is {value}", "{who}'s favourite sport is not {value}"]
    zh: ["{who}最喜欢的运动是{value}", "{who}最喜欢的运动不是{value}"]
  - name: favourite_animal
    meaning: The person's one favourite animal. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite animal is {value}", "{who}'s favourite animal is not {value}"]
    zh: ["{who}最喜欢的动物是{value}", "{who}最喜欢的动物不是{value}"]
  - name: favourite_season
    meaning: The person's one favourite season. The value names it.
    topic: preference
    single: true
    relation: likes
    en: ["{who}'s favourite season is {value}", "{who}'s favourite season is not {value}"]
    zh: ["{who}最喜欢的季节是{value}", "{who}最喜欢的季节不是{value}"]
  - name: diet
    meaning: A diet that the person keeps. The value is an adjective such as vegetarian or gluten-free.
    topic: diet
    durable: true
    relation: follows_diet
    type: diet
    en: ["{who} is {value}", "{who} is not {value}"]
    zh: ["{who}的饮食是{value}", "{who}的饮食不是{value}"]
  - name: avoids
    meaning: A food that the person does not eat. The value is the food.
    topic: diet
    durable: true
    type: food
    en: ["{who} does not eat {value}", "{who} eats {value}"]
    zh: ["{who}不吃{value}", "{who}吃{value}"]
  - name: allergic_to
    meaning: What the person is allergic to. The value is the allergen.
    topic: health
    durable: true
    type: allergen
    en: ["{who} is allergic to {value}", "{who} is not allergic to {value}"]
    zh: ["{who}对{value}过敏", "{who}对{value}不过敏"]
  - name: intolerant_to
    meaning: What the person can't digest. The value is such as lactose.
    topic: health
    durable: true
    type: allergen
    en: ["{who} is intolerant to {value}", "{who} is not intolerant to {value}"]
    zh: ["{who}{value}不耐受", "{who}没有{value}不耐受"]
  - name: has_condition
    meaning: A lasting illness or disability that the person has. The value is its name.
    topic: health
    durable: true
    type: condition
    en: ["{who} has {value}", "{who} does not have {value}"]
    zh: ["{who}有{value}", "{who}没有{value}"]
  - name: health_state
    meaning: A state of health that passes. The value is an adjective such as pregnant.
    topic: health
    relation: has_state
    type: condition
    en: ["{who} is {value}", "{who} is not {value}"]
    zh: ["{who}{value}了", "{who}没有{value}"]
  - name: takes
    meaning: A medicine that the person takes regularly. The value is its name.
    topic: health
    durable: true
    type: medicine
    en: ["{who} takes {value}", "{who} does not take {value}"]
    zh: ["{who}在服用{value}", "{who}不服用{value}"]
  - name: plays
    meaning: An instrument, sport or game that the person plays. The value names it.
    topic: habit
    type: activity
    en: ["{who} plays {value}", "{who} does not play {value}"]
    zh: ["{who}会{value}", "{who}不会{value}"]
  - name: habit
    meaning: What the person does regularly. The value starts with a plain verb, such as "run every morning" or "smoke".
    topic: habit
    verb: true
    relation: has_habit
    type: activity
    en: ["{who} tends to {value}", "{who} does not {value}"]
    zh: ["{who}习惯{value}", "{who}不{value}"]
  - name: uses
    meaning: A tool, program or device that the person uses. The value is its name.
    topic: tools
    type: tool
    en: ["{who} uses {value}", "{who} does not use {value}"]
    zh: ["{who}使用{value}", "{who}不使用{value}"]
  - name: drives
    meaning: The car that the person drives. The value is such as "a Volvo".
    topic: tools
    type: vehicle
    en: ["{who} drives {value}", "{who} does not drive {value}"]
    zh: ["{who}开{value}", "{who}不开{value}"]
  - name: plans
    meaning: What the person will do on a known day or days. The value is the activity or event, without the date.
    topic: plan
    dated: true
    type: event
    en: ["{who} has a plan for {date}: {value}", "{who} has no such plan for {date}: {value}"]
    zh: ["{who}{date}的安排是{value}", "{who}{date}不打算{value}"]

relatives:
  - {en: [mother, mom, mum, mommy, mama], zh: [妈妈, 妈, 老妈, 母亲], single: true}
  - {en: [father, dad, daddy, papa], zh: [爸爸, 爸, 老爸, 父亲], single: true}
  - {en: [parents], zh: [父母, 爸妈], single: true}
  - {en: [wife], zh: [妻子, 老婆, 太太, 媳妇, 媳妇儿], single: true, relation: married_to}
  - {en: [husband, hubby], zh: [丈夫, 老公, 先生], single: true, relation: married_to}
  - {en: [spouse], zh: [爱人], single: true, relation: married_to}
  - {en: [partner], zh: [对象, 伴侣], single: true}
  - {en: [girlfriend, gf], zh: [女朋友, 女友], single: true}
  - {en: [boyfriend, bf], zh: [男朋友, 男友], single: true}
  - {en: [fiancé, fiance], zh: [未婚夫], single: true}
  - {en: [fiancée, fiancee], zh: [未婚妻], single: true}
  - {en: [son], zh: [儿子]}
  - {en: [daughter], zh: [女儿, 闺女]}
  - {en: [child, kid, baby, toddler], zh: [孩子, 小孩, 娃, 宝宝]}
  - {en: [children, kids], zh: [孩子们]}
  - {en: [sister, sis], zh: [姐妹]}
  - {en: [brother], zh: [兄弟]}
  - {en: [older sister, big sister, elder sister], zh: [姐姐, 姐]}
  - {en: [younger sister, little sister], zh: [妹妹, 妹]}
  - {en: [older brother, big brother, elder brother], zh: [哥哥, 哥]}
  - {en: [younger brother, little brother], zh: [弟弟, 弟]}
  - {en: [sibling], zh: [兄弟姐妹]}
  - {en: [twin], zh: [双胞胎]}
  - {en: [grandmother, grandma, granny], zh: [奶奶, 祖母]}
  - {en: [grandfather, grandpa, granddad], zh: [爷爷, 祖父]}
  - {en: [maternal grandmother], zh: [外婆, 姥姥], single: true}
  - {en: [maternal grandfather], zh: [外公, 姥爷], single: true}
  - {en: [grandson], zh: [孙子]}
  - {en: [granddaughter], zh: [孙女]}
  - {en: [aunt, auntie], zh: [姑姑, 姨妈, 小姨]}
  - {en: [uncle], zh: [叔叔, 舅舅]}
  - {en: [cousin], zh: [表亲, 表哥, 表姐, 表弟, 表妹, 堂哥, 堂姐, 堂弟, 堂妹]}
  - {en: [niece], zh: [侄女, 外甥女]}
  - {en: [nephew], zh: [侄子, 外甥]}
  - {en: [mother-in-law], zh: [婆婆, 岳母], single: true}
  - {en: [father-in-law], zh: [公公, 岳父], single: true}
  - {en: [friend, buddy], zh: [朋友]}
  - {en: [best friend], zh: [好朋友, 闺蜜]}
  - {en: [roommate, flatmate, housemate], zh: [室友]}
  - {en: [colleague, coworker], zh: [同事]}
  - {en: [boss, manager], zh: [老板], single: true}
  - {en: [dog, puppy, pup], zh: [狗, 狗狗, 小狗, 狗子], pet: true}
  - {en: [cat, kitten, kitty], zh: [猫, 猫咪, 小猫, 猫猫], pet: true}
  - {en: [rabbit, bunny], zh: [兔子], pet: true}
  - {en: [hamster], zh: [仓鼠], pet: true}
  - {en: [guinea pig], zh: [豚鼠], pet: true}
  - {en: [parrot], zh: [鹦鹉], pet: true}
  - {en: [bird], zh: [鸟], pet: true}
  - {en: [turtle, tortoise], zh: [乌龟], pet: true}
  - {en: [fish, goldfish], zh: [鱼, 金鱼], pet: true}
  - {en: [snake], zh: [蛇], pet: true}
  - {en: [horse], zh: [马], pet: true}
  - {en: [pet], zh: [宠物], pet: true}

# Values that have one key.
synonyms:
  vegetarian: [素食, veggie]
  vegan: [纯素]
  smoke: [抽烟]
  drink alcohol: [喝酒]
  married: [已婚]
  single: [单身]
  divorced: [离异]
  engaged: [订婚]
  pregnant: [怀孕]
  english: [英语, 英文]
  chinese: [中文, 汉语]
  peanut: [花生]
  cat: [猫]
  dog: [狗]
  child: [children, kid, kids, 孩子]
