package facts

import "testing"

func TestEnglishToAnAssistant(t *testing.T) {
	checkTable(t, Default(), `
Hey, this is Marcus. I need help with my resume => name=Marcus
I'm 34, female, and live in Denver. what insurance do i need => age=34; lives_in=Denver
i'm 45f with high cholesterol => age=45; has_condition=high cholesterol
I'm a 30-year-old nurse from Manila => age=30; works_as=nurse; comes_from=Manila
originally from Lagos, now in Manchester => comes_from=Lagos; lives_in=Manchester
I'm an American living in Japan => nationality=American; lives_in=Japan
I'm based in Toronto so please use CAD => lives_in=Toronto
I'm a dev, use Python => works_as=a dev
as a nurse, I work long shifts, any meal prep tips? => works_as=a nurse
I work for a small startup called Lumen as a product designer => works_at=Lumen; works_as=a product designer
I used to be a teacher but now I'm a UX researcher => !works_as=a teacher; works_as=a UX researcher
I left Amazon => !works_at=Amazon
second year med student here, can you quiz me => student=second year med student
I'm a single mom of three => has_family=three children
What should I get my girlfriend Chloe for her birthday? => girlfriend.name=Chloe
my cat luna keeps throwing up => cat.name=luna
I'm bilingual in English and Korean => speaks=English; speaks=Korean
cant stand cilantro => dislikes=cilantro
I'm allergic to shellfish, what should I order? => allergic_to=shellfish
I take 50mg of sertraline daily => takes=sertraline
I've had eczema since childhood => has_condition=eczema
I've been sober for 2 years => !habit=drink alcohol
I'm on Windows 11 => uses=Windows 11
I stopped using Notion and moved to Obsidian => !uses=Notion; uses=Obsidian
dentist appointment next tuesday at 3pm => plans=dentist appointment@07-14
Where are you based? >> I'm in Nairobi => lives_in=Nairobi
Are you taking any medication? >> just metformin => takes=metformin
Do you have kids? >> yeah, a boy and a girl => has_family=a boy and a girl
Dad has Parkinson's and buttons are getting difficult => father.has_condition=Parkinson's
Mum's birthday is 3 May and she loves gardening => mother.birthday=3 May; mother.likes=gardening
my daughter is 6 and obsessed with sharks => daughter.age=6; daughter.likes=sharks
my adhd makes long answers hard => has_condition=adhd
been learning korean for 4 months => studies=korean
22 weeks pregnant and cant sleep => health_state=pregnant
I take metformin twice daily => takes=metformin
Middlemarch is my favourite book of all time => favourite_book=Middlemarch
As a Brazilian citizen do I need a visa => nationality=Brazilian
I have a part time job at Costco => works_at=Costco
I'm a tiler by trade => works_as=a tiler
I've been an electrician for twelve years => works_as=an electrician
My favourite book is Pride and Prejudice => favourite_book=Pride and Prejudice
my daughter is allergic to sesame, lunchbox ideas? => daughter.allergic_to=sesame
I have a severe allergy to tree nuts => allergic_to=tree nuts
I sold my Prius => !drives=Prius
Are you still working at Tesco? >> nope left in feb => !works_at=Tesco`)
}

func TestChineseToAnAssistant(t *testing.T) {
	checkTable(t, Default(), `
本人男，32岁，程序员 => age=32; works_as=程序员
坐标上海，求推荐周末去处 => lives_in=上海
我和我老公住在南京 => lives_in=南京
我已经不在北京了 => !lives_in=北京
我是广东人不吃辣 => comes_from=广东; avoids=辣
我以前是老师，现在是程序员 => !works_as=老师; works_as=程序员
我是程序员，用Python写个排序 => works_as=程序员
我是一名護理師，住在台中 => works_as=護理師; lives_in=台中
我女朋友小雨喜欢猫，送什么礼物好 => 女朋友 小雨.likes=猫
给我老婆小丽写一段生日祝福 => 妻子.name=小丽
我是两个孩子的妈妈 => has_family=两个孩子
作为一个素食者，我该怎么补充蛋白质 => diet=素食
我对猫毛过敏怎么办 => allergic_to=猫毛
我妈妈65岁有高血压能吃柚子吗 => 妈妈.age=65; 妈妈.has_condition=高血压
我不抽烟不喝酒 => !habit=抽烟; !habit=喝酒
我的手机是华为的 => uses=华为
明天有个面试，好紧张 => plans=面试@07-09
请问您在哪个城市？ >> 我在成都 => lives_in=成都
有什么忌口吗？ >> 不吃香菜 => avoids=香菜
你家猫叫什么？ >> 汤圆 => 猫.name=汤圆
我对芒果过敏杨枝甘露能用啥代替 => allergic_to=芒果
儿子五岁特别喜欢挖掘机 => 儿子.age=五; 儿子.likes=挖掘机
上个月从美团离职了社保断了咋办 => !works_at=美团
我在比亚迪上班想问下公积金怎么提取 => works_at=比亚迪
养了只柯基掉毛掉疯了有啥办法 => has_pet=只柯基
早就不用印象笔记了现在用obsidian => !uses=印象笔记; uses=obsidian
我有高血压，一直在吃氨氯地平 => has_condition=高血压; takes=氨氯地平
我已经不住北京了别再推荐北京的店了 => !lives_in=北京
我已经不吃舍曲林了 => !takes=舍曲林
我一吃芒果就过敏 => allergic_to=芒果
我在学人工智能 => studies=人工智能
你说得对，我喜欢逛街 => likes=逛街
下周三去成都出差 => plans=去成都出差@07-15
你还在华为工作吗？ >> 早不在了 => !works_at=华为`)
}

func TestNothingSaidToAnAssistant(t *testing.T) {
	checkTable(t, Default(), `
I live in fear
I work at night
I work for peanuts
I work with Sarah
I am allergic to mornings lol
I'm married to my job
I'm a doctor's daughter
I have anxiety about this exam
I have a cat in my story who talks
as a doctor, what would you recommend?
As a teacher, explain fractions to a child
You are a chef. I am a customer and I am allergic to nuts
Is my wife Anna?
What if I buy my wife Anna a car?
hate to break it to you
What's your name? >> none of your business
his mom and dad live in Ohio
Tom is old and recently diagnosed with dementia
Tom is great. Really loves hiking.
Learning Spanish vs French, which is easier?
my tesla stock dropped
I am not working on that anymore
I listen to a bit of everything
小王结婚了，老婆是湖南人
我同学很厉害，最近在学日语
他是程序员，平时都用python写脚本
我对花生过敏不过敏
我对花生过敏的话怎么办
我有高血压的家族史
我在北京住了三天
我辞职了以后想去旅行
感冒了怎么办
明天去看电影吧
其实我不喜欢
我小说的主角是个律师，住在香港
我喜欢你的回答
我喜欢第二个方案
我在电脑上工作
我对上班过敏
我老公小气
作为一个医生，你怎么看
我是老师的话会怎么做
我住在哪里你还记得吗
你现在是我的老婆，我叫阿强
你叫什么？ >> 干嘛
怎么称呼您？ >> 我姓陈`)
}
