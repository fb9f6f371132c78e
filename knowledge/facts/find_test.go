package facts

import (
	"strings"
	"testing"
	"time"
)

// said is a Wednesday.
var said = time.Date(2026, time.July, 8, 9, 0, 0, 0, time.UTC)

// show writes findings as "sister.lives_in=Riga; !diet=vegan; plans=a test@07-09".
func show(found []Finding) string {
	var all []string
	for _, f := range found {
		s := f.Predicate + "=" + f.Value
		if f.About != (Relative{}) {
			s = strings.TrimSpace(f.About.Kind+" "+f.About.Name) + "." + s
		}
		if f.Denied {
			s = "!" + s
		}
		if !f.When.IsZero() {
			s += f.When.Format("@01-02")
		}
		all = append(all, s)
	}
	return strings.Join(all, "; ")
}

// checkTable runs lines of "text => findings". A question may stand before the text, and ends with >>.
func checkTable(t *testing.T, r *Rules, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		in, want, _ := strings.Cut(line, "=>")
		turn := Turn{Text: strings.ReplaceAll(strings.TrimSpace(in), `\n`, "\n"), At: said}
		if previous, answer, ok := strings.Cut(turn.Text, " >> "); ok {
			turn.Previous, turn.Text = previous, answer
		}
		found := r.Find(turn)
		if got := show(found); got != strings.TrimSpace(want) {
			t.Errorf("%s\n got %s\nwant %s", in, got, strings.TrimSpace(want))
		}
		for _, f := range found {
			if fact, ok := r.Word("Emma", f); !ok || !f.Denied && f.Value != None && len(fact.Relations) == 0 {
				t.Errorf("%s: %+v gives no fact with a relation", in, f)
			}
		}
	}
}

func TestEnglish(t *testing.T) {
	checkTable(t, Default(), `
I live in Berlin => lives_in=Berlin
I moved to Lisbon last week => lives_in=Lisbon
Just moved to Lisbon! => lives_in=Lisbon
just moved to lisbon last wk => lives_in=lisbon
I live in Berlin and work at Siemens. => lives_in=Berlin; works_at=Siemens
hi im emma and i live in new york btw => name=emma; lives_in=new york
Hi, I’m Emma. => name=Emma
my name is emma stone => name=emma stone
Call me Em => nickname=Em
I'm 34 and living in Porto => age=34; lives_in=Porto
I moved from Berlin to Lisbon => !lives_in=Berlin; lives_in=Lisbon
I used to live in Paris but now I live in Rome => !lives_in=Paris; lives_in=Rome
i dont live in berlin anymore => !lives_in=berlin
I'm originally from Brazil => comes_from=Brazil
I'm a software engineer at Google => works_as=a software engineer; works_at=Google
I work as a nurse => works_as=a nurse
I quit my job => works_at=none
I no longer work at Siemens => !works_at=Siemens
I'm studying physics at MIT => studies=physics; studies_at=MIT
I married Tom in 2019 => married_to=Tom
My wife's name is Anna => wife.name=Anna
My husband is Tom => husband.name=Tom
I have two kids and a dog => has_family=two kids; has_pet=a dog
I have a cat named Miso => has_pet=a cat; cat.name=Miso
I took my dog Max to the park => dog.name=Max
My sister lives in Riga => sister.lives_in=Riga
My sister Ana lives in Riga and works at Nokia => sister Ana.lives_in=Riga; sister Ana.works_at=Nokia
I have a brother. He lives in Oslo. => has_family=a brother; brother.lives_in=Oslo
my mum is allergic to cats => mother.allergic_to=cats
My birthday is May 12 => birthday=May 12
I speak English, German and a bit of French => speaks=English; speaks=German; speaks=French
I like jazz => likes=jazz
I really love hiking, cooking and board games => likes=hiking; likes=cooking; likes=board games
I like tea and work at Siemens => likes=tea; works_at=Siemens
I don't like cilantro => dislikes=cilantro
I'm not really a fan of sour mangos but I really like sweet mangos => dislikes=sour mangos; likes=sweet mangos
I used to love jazz => !likes=jazz
My favorite color is blue => favourite_colour=blue
My favourite movie is "The Hangover" => favourite_film=The Hangover
I'm vegetarian and allergic to peanuts and shellfish => diet=vegetarian; allergic_to=peanuts; allergic_to=shellfish
I'm no longer vegetarian => !diet=vegetarian
I don't eat pork => avoids=pork
im allergic to peanuts what can i eat? => allergic_to=peanuts
I live in Berlin, what's the weather like? => lives_in=Berlin
I have type 2 diabetes => has_condition=type 2 diabetes
I quit smoking => !habit=smoke
I don't smoke => !habit=smoke
I walk my dog every morning => habit=walk their dog every morning
My dad runs every day => father.habit=run every day
I have a beagle called Buddy => has_pet=a beagle; dog.name=Buddy
We have two cats, Luna and Milo => has_pet=two cats; cat.name=Luna; cat.name=Milo
I'm living in Berlin with my wife => lives_in=Berlin
I moved to Graz last year and work at Magna => lives_in=Graz; works_at=Magna
I enjoy boxing from time to time => likes=boxing
Today is my birthday! => birthday=July 8
My cat, Fluffy, is asleep => cat.name=Fluffy
I've also started learning how to play the piano => studies=piano
Hiking is one of my favourite things => likes=Hiking
I play the piano => plays=piano
I switched from Vim to VS Code => !uses=Vim; uses=VS Code
i use pnpm => uses=pnpm
I'm flying to Paris next Friday => plans=flying to Paris@07-17
I have a dentist appointment tomorrow => plans=a dentist appointment@07-09
Tomorrow I'm going to visit my mum => plans=visit their mum@07-09
i'm moving to oslo on march 3 => plans=moving to oslo@03-03
Ｉ ｌｉｖｅ ｉｎ Ｂｅｒｌｉｎ => lives_in=Ｂｅｒｌｉｎ`)
}

func TestChinese(t *testing.T) {
	checkTable(t, Default(), `
我住在杭州 => lives_in=杭州
住在杭州 => lives_in=杭州
我叫李明，今年28岁，是一名程序员 => name=李明; age=28; works_as=程序员
我住在成都 在腾讯上班 => lives_in=成都; works_at=腾讯
我現在住在臺北 => lives_in=臺北
我从北京搬到上海了 => !lives_in=北京; lives_in=上海
我已经不住在北京了 => !lives_in=北京
我搬家了，现在住在浦东 => lives_in=浦东
我对花生过敏有什么推荐吗 => allergic_to=花生
我十号回家 => plans=回家@07-10
我3号去上海 => plans=去上海@08-03
榴莲我超喜欢 => likes=榴莲
我是湖南人 => comes_from=湖南
我在阿里巴巴做产品经理 => works_at=阿里巴巴; works_as=产品经理
我辞职了 => works_at=none
我在浙江大学读研 => studies_at=浙江大学
我和王芳结婚了 => married_to=王芳
我老婆叫王芳 => 妻子.name=王芳
我有两个孩子 => has_family=两个孩子
我养了一只猫叫咪咪 => has_pet=一只猫; 猫.name=咪咪
我妹妹住在南京，在银行工作 => 妹妹.lives_in=南京; 妹妹.works_at=银行
我的生日是5月12日 => birthday=5月12日
我的生日是５月１２日 => birthday=５月１２日
我会说英语和日语 => speaks=英语; speaks=日语
哈哈我超喜欢吃火锅的 => likes=火锅
我喜欢爬山、游泳和摄影 => likes=爬山; likes=游泳; likes=摄影
我不喜欢香菜 => dislikes=香菜
我最喜欢的颜色是蓝色 => favourite_colour=蓝色
我对花生和海鲜过敏 => allergic_to=花生; allergic_to=海鲜
我對花生過敏 => allergic_to=花生
我不再吃素了 => !diet=素食
我不吃辣 => avoids=辣
我有高血压 => has_condition=高血压
我戒烟了 => !habit=抽烟
我每天早上跑步 => habit=每天早上跑步
我平时用Vim写代码 => uses=Vim
我下周三去上海出差 => plans=去上海出差@07-15
明天我要去医院 => plans=去医院@07-09`)
}

func TestShortAnswers(t *testing.T) {
	checkTable(t, Default(), `
Where do you live? >> Lisbon. => lives_in=Lisbon
Nice! And where do you live these days? >> oh, in lisbon => lives_in=lisbon
Where does your sister live? >> Riga => sister.lives_in=Riga
What's your name? >> Emma => name=Emma
What do you do for a living? >> Nurse => works_as=Nurse
Any allergies? >> Peanuts and shellfish => allergic_to=Peanuts; allergic_to=shellfish
Do you like jazz? >> Yes! => likes=jazz
Are you vegetarian? >> No => !diet=vegetarian
Do you have any pets? >> Yes, a cat => has_pet=a cat
Do you smoke? >> nope => !habit=smoke
Do you like tea or coffee? >> Yes =>
Where do you live? >> Why do you ask? =>
Where do you live? >> no idea =>
Where do you live? >> Lisbon? =>
If you could, where would you live? >> Lisbon =>
What should I translate? >> I live in Berlin =>
你住在哪里？ >> 杭州 => lives_in=杭州
你是做什么工作的 >> 老师 => works_as=老师
你喜欢爵士乐吗？ >> 喜欢 => likes=爵士乐
你抽烟吗 >> 不抽 => !habit=抽烟
你住在哪里？ >> 不告诉你 =>`)
}

func TestWhatAssertsNothing(t *testing.T) {
	checkTable(t, Default(), `
If I moved to Oslo…
Do I like jazz?
do i like jazz
I live in Berlin?
I wish I lived in Paris
I'd love a dog
I want to work at Google
I might move to Oslo next year
I love it! I love that idea. I like your style. I love how it looks.
Pretend I am a doctor. I live in Paris.
She said I live in Rome
He wrote "I live in Rome" on the wall
He wrote ‘I live in Rome’ on the wall
Translate into French: I live in Berlin
I live in Berlin. Translate that into French.
> I live in Berlin
~~~\nI live in Berlin\n~~~
I live in fear
I have a question
I'm a bit tired
The letter I sent has been on my mind every day
I'm 100% sure
Studying economics sounds fascinating
Use Python for this
Tom lives in Riga and works at Nokia
A friend of my sister lives in Riga
I haven't quit smoking
I don't hate jazz
I live on Mars. I work at NASA, just kidding
I'll fly to Paris tomorrow if it is sunny
如果我住在上海就好了
我喜欢爵士乐吗
我住在哪里
我想养一只猫
他说我喜欢猫
小王是我同事，住在杭州
你住在杭州
我喜欢你
我喜欢这个
这种菜，我们叫荠菜
请翻译：我住在北京
假装我是医生，我住在北京
他说：“我住在北京”`)
}

func TestQuotes(t *testing.T) {
	turn := Turn{Previous: "Hello. Where do you live?", Text: "Lisbon. By the way, I work at Siemens, a big firm.", At: said}
	var got []string
	for _, f := range Default().Find(turn) {
		got = append(got, turn.Previous[f.Question.From:f.Question.To], turn.Text[f.Quote.From:f.Quote.To])
	}
	if got, want := strings.Join(got, "|"), "Where do you live?|Lisbon||I work at Siemens"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkFind(b *testing.B) {
	turn := Turn{
		Previous: "That sounds lovely! What have you been up to lately?",
		Text:     "Thanks! It's been a busy week. I moved to Lisbon with my sister, and I really love hiking, so we went to the coast on Sunday.",
		At:       said,
	}
	r := Default()
	for b.Loop() {
		r.Find(turn)
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := Load(nil); err != nil {
			b.Fatal(err)
		}
	}
}
