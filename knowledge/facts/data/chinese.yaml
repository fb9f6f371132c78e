# The patterns and short answers of Chinese, over the lists in chinese_words.yaml.
patterns:
  name:
    - (我|俺|本人|<my> <relative>|{same:<she>}) <adverb>* (叫|名叫|叫做) {-<digits> <z_name>} <z_close>
    - my (名字|姓名|全名) (是|叫|叫做) {<z_name>} <z_close>
    - 本人姓名 [是|,] {<z_full_name>} <z_close>
    - 我不叫 {!<z_name>} <z_close>
    - I 是 {<z_full_name>} <z_close>
    - (I) {relative:老公|老婆|儿子|女儿|丈夫|妻子} (叫|名叫) {<z_name>} <z_close>
    - I 改名 (叫|为|成|了 [,] 现在叫) {<z_name>} <z_close>
  nickname:
    - '[你|大家|朋友] [都|可以|就|请|以后] 叫我 {-(去|来|起|吃|做|买|回|帮|干|看|别|早|怎) <z_name>} ((就好|就行|就可以) <z_stated>|[好] <z_close>)'
    - (别|不要) [再] 叫我 {!<z_name>} 了
  age:
    - I [是|满] {<z_number>} [周] 岁 [半] [, {works_as:<z_job>}] (<z_close>|&(<adverb>+ (喜欢|爱)|了|男|女|未婚|已婚|单身))
    - I (才|都|也|已经|刚满) {<integer>} &(了 (,|<end>|还)|, (还|啊))
    - I {<integer>} &(了 (,|<end>|还|现在|<z_request>))
    - (I) 今年 [都|已经|刚|才] {<z_number>} [岁] <z_close>
    - (本人|我) [,] (男|女) [,] [今年] {<z_number>} 岁 [, {works_as:<z_job_title>}] <z_close>
  birthday:
    - my 生日 [是|在|是在|不是 !] {<z_date>}
    - I 出生 (于|在) {<z_date>}
    - my 生日不是 {!<z_date>} [,] 是 {<z_date>}
    - I [是] {<z_date>} (出生|生的|生日|过生日)
    - (今天 [刚好|正好|也] [是] 我 [的|也] [过] 生日|我今天 [也] [过] 生日) {=今天} <z_close>
    - I [是] 今天 [过] 生日 {=今天} <z_close>
    - 生日 [是] {<z_date>}
    - '{<z_date>} 是我 [的] 生日'
  lives_in:
    - (I) (住在|居住在|定居在|生活在|家住|定居) {<z_place>} <z_done>
    - (I) 住 {<z_region> [区|市|县]} <z_done>
    - (I) 在 {<z_place>} (住|生活|定居|居住|租房 [住]) [了 <z_number> [多] 年] <z_close>
    - (I) [从 {!<z_place>}] (搬到|搬去|搬来|搬回|搬家到|移居|移民到) [了] {<z_place>} [来|去|住] <z_done>
    - I (搬离|搬出) [了] {!<z_place>} <z_close>
    - my 家 (在|住在) {<z_place>} <z_done>
    - 坐标 {<z_region> [<z_char> <z_char> 区]} <z_close>
    - (I) (现居|常住|常驻) {<z_place>} <z_done>
    - I 不在 {!<z_region>} [住] 了 <z_close>
    - I 在 {<z_region>} (买了房|安家|安了家|租房住) <z_close>
    - (I) (人在|坐标) {<z_region>} <z_close>
    - (I) (搬到|搬去|搬来|定居) {<z_region>} <z_stated> -(路|街|大学|银行|大厦|小区)
    - (I) 来 {<z_region>} [已经] <z_number> [多] 年了
  comes_from:
    - I [是|係|系] [个|一个] [土生土长的|地道的] {<z_region> [省|市]} (人 <z_close>|[地区] 的 &(<particle>* (,|<end>)))
    - (I) (来自|出生在|出生于) {<z_place>|<z_region>} <z_done>
    - (I) [是] 在 {<z_place>} (长大|出生) <z_close>
    - my (老家|家乡|故乡|籍贯) [是|在|是在] {<z_place>} <z_done>
    - 老家 [是|在] {<z_region>} <z_done>
    - (作为|身为) <z_a> {<z_region>} 人 &([,] 我)
    - I {<z_region>} 人 (一枚|<z_close>)
  works_at:
    - (I) [是] 在 {<z_employer>} (工作|上班|任职|实习|打工) [了 <z_number> [多] 年] <z_done>
    - (I) 在 {<z_employer>} (做|当|担任) {works_as:<z_job_title>} [工作] <z_close>
    - (I) (就职于|任职于|入职|入职了|跳槽到|跳槽去|跳到) [了] {<z_employer>} <z_close>
    - (I) 从 {!<z_employer>} (离职|辞职|(跳槽到|跳槽去|跳到) [了] {<z_employer>}) <z_close>
    - I (辞职|离职|失业|退休|被裁|被裁员|被开除|把工作辞|裸辞|不工作|不上班) 了 {=none} <z_stated>
    - I (换工作了|换了工作|跳槽了) , [现在] (在|去了) {<z_employer>} [工作|上班] <z_close>
    - I 是 {-(名副其实|专业|普通|合格|优秀|真正|资深|新来|称职|<z_number> 个|有) <z_employer>} 的 (员工|<z_a> {works_as:<z_job_title>}) <z_close>
    - I 在 {<z_employer>} (干|工作|待) 了 <z_number> [多] 年 了 <z_close>
    - (I) (刚|刚刚|已经|最近) (辞职|离职|失业|退休|被裁|裸辞) {=none} <z_close>
    - I 不在 {!<z_employer>} (干|做) 了 <z_stated>
    - I (待业|无业|待业在家|在家待业) {=none} [中] <z_close>
  works_as:
    - I (是|当|当了|做|成为了|转行做|转行做了|转行当了) <z_a> {-(<z_vague>|一个|一名|一位|名|老司机) <z_job_title>} <z_close>
    - (I) 是 (一名|一位) {<z_job_title>} <z_close>
    - (I) 担任 {<z_job_title>} <z_close>
    - my (职业|工作|职位) 是 <z_a> {<z_job_title>} <z_close>
    - (作为|身为) <z_a> {-(一个|一名|一位|名|个|老司机) <z_job_title>} &([,|的] 我)
    - I 是 教 <z_noun> 的 {=老师} <z_close>
    - I (做|当|干) 了 <z_number> [多] 年 [的] {<z_job_title>} <z_close>
    - I 是 <z_a> 有 <z_number> [多] 年 [工作] 经验的 {<z_job_title>} <z_close>
    - I (以前|之前|原来|曾经) 是 <z_a> {!<z_job_title>} <z_close>
    - 本人 {<z_job>} (一枚|&,)
    - I 是 (一名|一个|一位|个) <z_char> <z_char>+ 的 {<z_job>} &(,|<end>)
    - (I) (做|当|干) {<z_job>} [已经] <z_number> [多] 年了
    - I (不当|不做) {!<z_job_title>} 了 <z_stated>
  works_in:
    - I 是 (做|搞|干) {<z_noun>} 的 <z_close>
    - I 从事 {<z_noun>} (工作|行业) <z_close>
    - (I) (做|干|搞) {<z_field>} [已经] (<z_number> [多]|好几|很多) 年
    - (I) 在 {<z_field>} 行业 [工作|干|做] [了] [<z_number> [多] 年] <z_close>
    - I (做|搞) {<z_field>} 的 <z_close>
  runs:
    - (I) [自己] [在 <z_char> <z_char>+] (开了|开着|经营|经营着) {[一] (家|个|间) <z_char>* (店|公司|馆|厅|工作室|厂|超市|民宿|诊所)} <z_stated>
    - I 是 开 {<z_char>* (店|馆|厅|厂|超市|民宿)} 的 <z_close>
  student:
    - I (是|读|上|在读|在上) <z_a> {<z_student>} <z_close>
    - I {(大|高|初|研|博) (一|二|三|四)} (<z_close>|[的] 学生|单身)
    - '{(大|高|初|研|博) (一|二|三|四)} 的我'
    - I (在读|在上) (大学 {=大学生}|研 {=研究生}|博 {=博士生}|高中 {=高中生}) <z_close>
    - (作为|身为) <z_a> {<z_student>} &([,|的] 我)
    - I (上|读|在上|在读) (小学 <z_number> 年级 {=小学生}|(一|二|三|四|五|六) 年级 {=小学生}|小学 {=小学生}|初中 {=初中生}) <z_close>
    - I 是 <z_a> {[大|高|初|研|博] (一|二|三|四) [的] 学生|研究生|博士生|高中生|初中生|本科生|大学生|留学生} <z_stated> -(导师|家长|院|辅导员|<kin>)
  studies_at:
    - (I) 在 {<z_school>|<z_region>} (上学|读书|念书|读研|读博|上大学|读大学|留学|(学|读) {studies:<z_noun>}) <z_close>
    - I 是 {<z_school>} 的 {student:<z_student>} <z_close>
    - I (就读于|考上了) {<z_school>} <z_close>
  studies:
    - I (在学|在学习|开始学|在自学|学的是) {-(校|习 <z_close>) <z_noun>} [专业] <z_done>
    - I [是] 学 {-(校|习|生) <z_noun>} 的 <z_close>
    - my 专业是 {<z_noun>} <z_done>
    - (I) 专业是 {<z_noun>} <z_close>
    - (I) (在|开始) (学|学习|自学) {<z_language>|<z_tool>|<z_instrument>|编程|画画|游泳|开车|摄影|书法} <z_stated>
    - (I) (学|自学) {<z_language>|<z_tool>|<z_instrument>} [已经] (<z_number>|半|几) [个] (年|月) 了
    - I 是 {<z_noun>} 专业的 [{student:<z_student>|学生}] <z_close>
    - I 不学 {!<z_language>|<z_instrument>|<z_tool>} 了 <z_stated>
  studied: (I) (本科|大学|硕士|研究生) (学的|读的|专业) [是] {<z_noun>} <z_close>
  graduated_from: (I) (毕业于 {<z_school>}|[是] [从] {<z_school>} 毕业) <z_close>
  married_to:
    - I (和|跟|与) {<z_name>} (结 [了] 婚|领证) <z_done>
    - I (嫁给|娶) [了] {<z_name>} <z_close>
    - I (和|跟|与) {!<z_name>} 离婚 了
  marital_status:
    - I (结婚 (了|啦|<z_number> [多] 年)|已婚|结了婚|领证 (了|啦)|是已婚 [人士]) {=已婚} <z_close>
    - (I) 结婚 <z_number> [多] 年了 {=已婚}
    - I 未婚 {!=已婚} <z_close>
    - I [是] 单身 [狗|至今] {=单身} <z_close>
    - (至今|一直|目前|现在) [还是] 单身 {=单身} <z_close>
    - I 订婚 (了|啦) {=订婚} <z_stated>
    - I (离婚了|离异|离婚 <z_number> [多] 年) {=离异} {married_to=none} <z_stated> -(家庭|<kin>)
    - I [还] (没|没有) 结婚 {!=已婚} <z_close>
  has_family:
    - I (有|有了|生了) {[<z_count>] [<z_number> 岁的] -(朋友|同事|老板|室友|好朋友) {relative:<kin>}} <z_named> [[和|、] {speaker=} {<z_count> <kin>}] <z_close>
    - (I) 有 {<z_count> {relative:儿子|女儿|孩子|哥哥|姐姐|弟弟|妹妹}} <z_named> <z_close>
    - I 是独生 (子|女|子女) {!=兄弟姐妹} <z_close>
    - I (和|跟) [我] ({!=女朋友} 女朋友|{!=男朋友} 男朋友) 分手了 <z_close>
    - I 是 [一个|一位] {<z_number> 个 (孩子|娃)} 的 (妈妈|爸爸|妈|爸|母亲|父亲) <z_close>
    - (I) 家里 有 {<z_count> {relative:儿子|女儿|孩子|娃|哥哥|姐姐|弟弟|妹妹}} <z_stated> -(问|说|叫|跟|在|要|想)
    - I [还] (没有|没) {!孩子|小孩|兄弟姐妹} <z_stated>
  has_pet:
    - (I) [家里] (养了|养着|领养了|收养了) {[<z_count>] <z_animal>} <z_named> [[和|、] {speaker=} {<z_count> <z_animal>}] <z_close>
    - I [家里] (养|有) {[<z_count>] <z_animal>} <z_named> [[和|、] {speaker=} {<z_count> <z_animal>}] <z_close>
    - 家里 (有|养了|养着) {<z_count> <z_animal>} <z_named> <z_close>
    - (I) [家里] (养了|养着|领养了|收养了) {<z_count> <z_animal>} <z_stated> -(叫|名|和|、)
  speaks:
    - (I) (会说|会讲|能说|会|精通|懂) [一点|一些|点] {<z_language>} ([<z_and>] [一点] {<z_language>})* <z_close>
    - my 母语是 {<z_language>}
    - I [在家] [都] [是|能|可以] (用|说|讲) {<z_language>} (交流|沟通) <z_close>
    - my {<z_language>} [说得] (很|还|挺|比较) (好|不错|流利|可以|行) <z_stated> -(奇|笑|难)
  dislikes:
    - (I) (不喜欢|不爱 &(吃|喝)) [吃|喝] {<z_thing>} (<z_and> {<z_thing>})*
    - I (讨厌|反感|厌恶|烦 &(吃|喝)|不 [太|怎么|是很|大] (喜欢|爱)|受不了|一点 (都|也) 不喜欢|不再喜欢) [吃|喝] {<z_thing>} (<z_and> {<z_thing>})*
    - I 对 {<z_noun>} [这些] [都|也|完全] (不 [太|怎么] 感兴趣|没 [有|什么|啥] 兴趣|无感)
    - '{<z_topic>} 我 <adverb>* (不 [太] 喜欢|讨厌|不爱吃|不爱喝) <z_close>'
    - I 不 [太] (喜欢|爱) 吃 {(甜|辣|酸|咸|苦|油腻) 的} <z_close>
  favourite_food:
    - (I) 最 (喜欢|爱) [吃] 的 (食物|菜|美食) [就|还] 是 {<z_thing>}
    - I 最 (喜欢|爱) 吃的 [就|还] 是 {<z_thing>}
  favourite_drink:
    - (I) 最 (喜欢|爱) [喝] 的饮料 [就|还] 是 {<z_thing>}
    - I 最 (喜欢|爱) 喝的 [就|还] 是 {<z_thing>}
  favourite_colour: (I) 最 (喜欢|爱) 的颜色 [就|还] 是 {<z_thing>}
  favourite_book: (I) 最 (喜欢|爱) [看] 的 (书|小说) [就|还] 是 {<z_thing>}
  favourite_film: (I) 最 (喜欢|爱) [看] 的电影 [就|还] 是 {<z_thing>}
  favourite_show: (I) 最 (喜欢|爱) [看] 的 (节目|电视剧|剧) [就|还] 是 {<z_thing>}
  favourite_artist: (I) 最 (喜欢|爱) 的 (歌手|乐队|演员|明星) [就|还] 是 {<z_thing>}
  favourite_game: (I) 最 (喜欢|爱) [玩] 的游戏 [就|还] 是 {<z_thing>}
  favourite_sport: (I) 最 (喜欢|爱) 的运动 [就|还] 是 {<z_thing>}
  favourite_animal: (I) 最 (喜欢|爱) 的动物 [就|还] 是 {<z_thing>}
  favourite_season: (I) 最 (喜欢|爱) 的季节 [就|还] 是 {<z_thing>}
  likes:
    - I (喜欢|喜爱|热爱|爱|酷爱|爱上了|喜欢上了|迷上了|迷恋|沉迷|沉迷于|沉迷在|超爱|大爱|爱好|钟爱) [吃|喝] {<z_thing>|在家 <z_char>* [着] <z_close>} (<z_and> {<z_thing>})*
    - (I) (喜欢 [吃|喝]|爱 (吃|喝)) {<z_thing>} (<z_and> {<z_thing>})*
    - I (喜欢|爱) [<z_lone_verb>|参加] 的 [<z_char> <z_char> [<z_char>]] [就|还] 是 {<z_thing>} (<z_and> {<z_thing>})*
    - I 对 {<z_noun>} <adverb>* (感兴趣|有 [点|些] 兴趣|情有独钟|着迷|上瘾)
    - I 是 {<z_noun>} (的粉丝|的球迷|迷|控|爱好者) <z_close>
    - my [平时|最大|唯一|业余] [的] (爱好|兴趣|兴趣爱好|最爱|乐趣) [就] 是 {<z_thing>} (<z_and> {<z_thing>})*
    - '[去] {<z_noun>} [,] [是] 我 [的] 最爱 <z_close>'
    - '({<z_noun>} 、)* {<z_topic> [的 <z_char>+]|<quoted>} [这些|什么的] 我 <adverb>* (喜欢|爱吃|爱喝|爱看|爱) <z_close>'
    - I (喜欢|爱) 吃 {(甜|辣|酸|咸|清淡) 的} <z_close>
    - '{<z_topic>|<quoted>} [也|就] 是 我 <adverb>* (喜欢|爱) 的 [一 (个|位|部|本|首|种|项)] [<z_char>+] <z_close>'
    - I (喜欢|爱) [<z_lone_verb>] [(他|她) [写|唱|演|拍] 的] [那 (个|部|本|首)|这 (部|本|首)] {<quoted>}
    - I (喜欢|爱) [<z_lone_verb>] (这种|那种) {<z_noun> [、 <z_noun>] 的 <z_char>+} <z_close>
    - I 喜欢 {(和|跟|在) <z_noun> [的 <z_char>+|的时候] [在] [一起] <z_char> <z_char>+} <z_close>
    - (I) (超爱|酷爱|热爱|迷上了|爱上了|爱 (看|听|玩)) [吃|喝] {<z_thing>} (<z_and> {<z_thing>})*
    - (I) 最 (喜欢|爱) [<z_lone_verb>|参加] 的 [<z_char> <z_char> [<z_char>]] [就|还] 是 {<z_thing>}
  diet:
    - I (吃素|[是] <z_a> 素食 [主义] 者|开始吃素|改吃素) {=素食} <z_done>
    - I (吃纯素|是 <z_a> 纯素 [食] [主义] 者) {=纯素} <z_close>
    - I 吃 {清真|生酮} <z_close>
    - (作为|身为) <z_a> 素食 [主义] 者 {=素食} &([,|的] (我|怎么|如何|该))
    - I [正] 在 (进行|吃|尝试|坚持) {生酮|低碳|轻断食|地中海} 饮食 <z_close>
  avoids:
    - I (不吃|不能吃|不太能吃|吃不了|从不吃|从来不吃|不再吃) {-(饭|晚饭|早饭|午饭|药|亏|<z_medicine>) <z_noun>} <z_done> (<z_and> {<z_noun>} <z_done>)*
    - I 戒 [了] {糖|肉|辣} <z_close>
    - I (现在|已经) [又] (可以|能) 吃 {!<z_noun>} 了 <z_close>
  allergic_to:
    - (I) (对|吃) {-<z_no_allergen> <z_noun>} (<z_and> {<z_noun>})* [都|会|也|严重|有点|有些|很|特别] [已经] [(不|不再) !] 过敏 <z_done>
    - I 对 {-<z_no_allergen> <z_noun>} (<z_and> {<z_noun>})* [都|严重|有点] 过敏 <z_stated> -(原|源|性|不|还是)
    - I [有] {-(<adverb>|皮肤|脸|又|对|吃|有) <z_noun>} 过敏 <z_close>
    - I 一 (吃|碰|喝|用) [到] {<z_noun>} 就 [会] 过敏 <z_stated>
    - I [有] {<z_allergen>} 过敏 <z_stated> -(原|源|性|不|还是)
  intolerant_to:
    - I [有] {乳糖|麸质} 不耐 [受]
    - '{乳糖|麸质} 不耐受的我'
  has_condition:
    - I [有|患有|得了|患了|确诊了|查出|查出了|被诊断出|是] [轻度|严重的|重度|轻微的] {<z_condition>} [患者|很严重|严重] <z_done> (<z_and> {<z_condition>})*
    - my {!<z_condition>} [已经] (好了|治好了|痊愈了)
    - (作为|身为) <z_a> {<z_condition>} (患者|病人) &([,|的] 我)
    - I (血压 [有点|偏|比较] 高 {=高血压}|血脂 [有点|偏|比较] 高 {=高血脂}) <z_close>
    - I (有|患有|得了|确诊了|确诊|查出|查出了|查出来) [轻度|中度|严重的|重度|轻微的] {<z_condition>} <z_stated> -(不|还是|家族|风险|倾向|方面|药|患者|病人|和|、|<kin>)
    - (I) (刚|最近|去年|体检) (确诊|查出|查出来) [了] [有] {<z_condition>} <z_stated>
    - (I) {<z_condition>} [已经] ((<z_number> [多]|好几|很多|好多) 年了|[又] 犯了)
    - '{<z_condition>} 的我'
  health_state:
    - I {怀孕} [<z_number> (个月|周)] <z_close>
    - (I) {怀孕} <z_number> [多] (个月|个多月|周) 了
    - (I) {感冒|发烧|骨折} 了 <z_stated> -(怎么|能|可以|该|应该|要|吃)
  takes:
    - I [每天|长期] [都] [在|要] (吃|服用|打) {<z_medicine>} <z_done>
    - (I) (一直|长期|正|目前|现在) 在 (吃|服用|打) {<z_medicine>} <z_stated>
    - I ((停了|停用了) {!<z_medicine>}|把 {!<z_medicine>} 停了)
    - I (不吃|不再吃|不再服用) {!<z_medicine>} <z_close>
  plays: I 会 {(弹|拉|吹|打|踢|下) (<z_instrument>|篮球|足球|网球|羽毛球|乒乓球|排球|围棋|象棋|麻将)|游泳|滑雪} <z_close>
  uses:
    - I [在|习惯] (用|使用|用的是) {<z_tool>} (<z_and> {<z_tool>})* (<z_close>|&(写|做|开发|记|办公|画|来|编程))
    - (I) [从 {!<z_tool>}] (换成|换到|改用|转到|切换到) [了] {<z_tool>} <z_close>
    - my (手机|电脑|笔记本|系统|编辑器) 是 {<z_tool>} <z_close>
    - 我们 (公司|团队|组) <adverb>* (用|用的是|在用) {<z_tool>} (<z_close>|&(打卡|办公|开发|沟通))
    - I (写代码|写作|写文档|写论文|剪视频|记笔记|画图|修图|办公|开发|记账|做设计) <adverb>* (用|用的是) {<z_tool>} <z_close>
    - (I) (平时|一直|一般|日常|习惯) [都|主要] [是] [在] 用 {<z_tool>} (<z_and> {<z_tool>})* (<z_close>|&(写|做|开发|记|办公|画|来|编程))
    - (I) (现在|目前) [都|主要] [在] (用|用的是) {<z_tool>} <z_close>
    - (I) (早就|已经|现在) 不用 {!<z_tool>} 了 <z_stated>
  drives:
    - I (开 [的] [是] [一辆|辆]|有 [一] (辆|台)) {<z_car>} <z_close>
    - (I) (开 [的] [是] 一辆|(买|提) 了 [一] (辆|台)) {<z_car>} <z_stated> -(的|模型|手机|电脑|笔记本)
    - I 把 [那辆|我的] {!<z_car>} 卖了
    - my 车是 {<z_car>} <z_close>
  habit:
    - I (抽烟|吸烟) {=抽烟} <z_close>
    - I 喝酒 {=喝酒} &(,|<end>|了)
    - I 不抽烟 [,|、] [也] 不喝酒 {!=抽烟} {!=喝酒} <z_close>
    - (I) (戒烟 (了|好久|很久|<z_number> [多] (年|个月))|戒了烟|把烟戒了) {!=抽烟} <z_close>
    - (I) (戒酒 (了|好久|很久|<z_number> [多] (年|个月))|戒了酒|把酒戒了) {!=喝酒} <z_close>
    - I (戒了咖啡|戒咖啡了|把咖啡戒了|不喝咖啡) {!=喝咖啡} <z_close>
    - I 戒了 (奶茶 {!=喝奶茶}|可乐 {!=喝可乐}|游戏 {!=玩游戏}|夜宵 {!=吃夜宵}) <z_close>
    - (I) {每天 [都] [在] (熬夜|跑步|健身|加班|早起)} <z_close>
    - I {<z_often> <z_number> 点 [半] [就|才] (起|睡|上班|下班|出门) <z_char>*} <z_close>
    - I {<z_often> [都] [会|要|坚持|在] <z_activity>}
    - I {熬夜} [好] (多|几) 年
    - I 习惯 {[<z_time_of_day>] <z_activity>}
    - I {<z_often> [都] <z_number> 点 [半|多] [就|才] (起床|睡觉|睡|起)}
    - I 有 {<z_noun>} 的习惯
    - I (一般|通常|平时|习惯) {[早上|晚上] <z_number> 点 [半|多|左右] [就|才] (起床|起|睡觉|睡|上班|下班)} <z_close>
    - I {每天 [都] [要] [喝] <z_number> 杯 (咖啡|奶茶|茶|牛奶)} <z_close>
    - (I) (烟 [已经] 戒了 {!=抽烟}|酒 [已经] 戒了 {!=喝酒}) <z_stated>
    - I 习惯 [了] {用 <z_char>+ [的 <z_char>+]} <z_close>
    - my 平时的 (运动|消遣|娱乐) [就] 是 {<z_noun>} <z_close>
    - I 抽烟 [已经] (<z_number> [多|几]|好多|很多|好几) 年 {=抽烟}
    - I (平时|周末|没事) [就|会|都] {(玩|打|踢|练|跳) <z_char> <z_char>+} <z_close>
    - I 不 {!(打|踢) <z_char>+ 球|跑步|健身|熬夜|玩游戏|打游戏} 了 <z_stated>
  plans:
    - I [打算|准备|计划|要] {when:<z_day>} [<z_hour>] <z_will> {<z_doing>} <z_close>
    - (I) (打算|准备|计划) {when:<z_day>} [<z_hour>] {<z_doing>} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [就|还] (要|打算|准备) {<z_doing>} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [还] 有 [个|一个|一场|场] {<z_char>* (面试|考试|会议|会|比赛|手术|课|约会|演出)} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [就|还|又] [要] {(面试|考试|出差|开学|上班|上课|体检|答辩|搬家|入职|回家|回国)} <z_close>
    - I <z_will> {<z_doing>} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [不 !] {-(看|见|到|回 -(<z_region>|老家|家|国)) <z_doing>} -吧 <z_close>
    - I [预] 约了 {when:<z_day>} [<z_hour>] [的] {<z_doing>} <z_close>
    - I {when:<z_day>} 的 {!<z_noun>} 取消了

answers:
  - question: <z_you> (住 [在] (哪|什么地方)|在哪 [里|儿|个城市] (住|生活)|家在哪|在哪 [个|座] 城市)
    answer: <z_reply> [住|住在] {lives_in:<z_place>} <z_close>
  - question: <z_you> ([是] 哪 [里|儿] [的] 人|来自哪|[是] 哪个省|(老家|家乡) [是|在] 哪)
    answer: <z_reply> {comes_from:<z_region> [省]} [人] <z_close>
  - question: <z_you> (叫 (什么|啥)|名字 (是|叫) (什么|啥))|怎么称呼
    answer: <z_reply> [叫] {name:<z_name>} [就好|就行] <z_close>
  - question: <z_you> 在哪 [里|儿|家公司|个公司] (工作|上班)
    answer: <z_reply> {works_at:<z_employer>} <z_close>
  - question: <z_you> ([是] (做|干) (什么|啥) (工作|的)|(职业|工作) 是 (什么|啥|?))
    answer: <z_reply> <z_a> {works_as:<z_job_title>} <z_close>
  - question: <z_you> ([是|在] (学|读) [的] (什么|啥)|[是] 什么专业|专业是什么)
    answer: <z_reply> {studies:<z_noun>} <z_close>
  - question: <z_you> (多大|几岁)
    answer: <z_reply> {age:<z_number>} [岁] <z_close>
  - question: <z_you> (生日 [是] (什么时候|哪天|几月)|(什么时候|哪天) [过] 生日)
    answer: <z_reply> {birthday:<z_date>} <z_close>
  - question: <z_you> 对 (什么|啥) [东西|食物|药物|药] 过敏|有 [没有] [什么|啥] [食物|药物] 过敏
    answer: <z_reply> [对] {allergic_to:<z_noun>} (<z_and> {allergic_to:<z_noun>})* <z_close>
  - question: <z_you> 会 [说] (什么|哪些|哪种) (语言|外语)
    answer: <z_reply> {speaks:<z_language>} (<z_and> {speaks:<z_language>})* <z_close>
  - question: <z_you> ((喜欢|爱) [<z_lone_verb>] (什么|啥)|有什么爱好|爱好是什么|喜欢的 <z_char>+ 是 (什么|啥|谁))
    answer: <z_reply> [喜欢] {likes:<z_thing>} (<z_and> {likes:<z_thing>})* <z_close>
  - question: <z_you> 用 [的是] (什么|啥|哪个)
    answer: <z_reply> {uses:<z_tool>} <z_close>
  - question: (有|有没有) [什么|啥] 忌口|(什么|啥) 不 [能] 吃
    answer: <z_reply> (不吃|不能吃) {avoids:<z_noun>} (<z_and> {avoids:<z_noun>})* <z_close>
  - question: <z_you> 在哪 [里|儿|个学校|所大学] (上学|读书|上大学)
    answer: <z_reply> {studies_at:<z_school>} <z_close>
  - question: <z_you> 有 [没有] (孩子|小孩|兄弟姐妹)
    answer: '[有 [,]] {has_family:<z_count> <kin>} <z_close>'
  - question: (有|养) [没有|了] [什么] 宠物
    answer: '[有 ,] [有|养了] {has_pet:[<z_count>] <z_animal>} <z_named> <z_close>'
  - question: <z_you> (在吃|在服用|吃) (什么|啥|哪些) 药
    answer: <z_reply> [在吃] {takes:<z_medicine>} (<z_and> {takes:<z_medicine>})* <z_close>
  - question: <z_you> 开 [的是|的] (什么|啥) 车
    answer: <z_reply> {drives:<z_car>} <z_close>
  - question: <z_you> 有 [没有] [什么] (病史|慢性病|基础病)
    answer: <z_reply> [有] {has_condition:<z_condition>} <z_close>
