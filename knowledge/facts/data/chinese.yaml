# Chinese. docs/facts.md gives the format. Traditional characters match their Simplified forms.
words:
  self: 我|我们|俺|本人|咱|我们家|我家|我自己|我这个人|我个人|我们全家|我 (和|跟) [我] <kin>|我们一家|我们俩|我俩
  my: 我|我的|我家|我家的|我们家|我们的|俺
  close_kin: 妈妈|老妈|母亲|爸爸|老爸|父亲|老婆|媳妇|老公|女朋友|女友|男朋友|男友|儿子|女儿|闺女|孩子|姐姐|妹妹|哥哥|弟弟|奶奶|爷爷|外婆|外公|姥姥|婆婆|公公|
    孙子|孙女|室友|闺蜜
  acquaintance: 同学|同桌|老师|导师|领导|邻居|客户|学生|房东|亲戚|前任|师傅|[有] [一] 个 (朋友|同学|同事)
  she: 她|他|它
  her: 她的|他的|它的
  kin_adjective: 大|小|亲
  not: (不|不再|没|没有|不是|不怎么|从不|从来不|再也不|并不) !|(以前|曾经|之前|原来|过去) -是 !
  adverb: 也|还|都|就|很|挺|超|超级|特别|特|非常|真的|真|好|太|蛮|比较|最|更|可|老|现在|目前|如今|最近|一直|已经|已|刚|刚刚|才|其实|确实|还是|就是|倒是|
    平时|平常|一般|主要|基本|从小|从小就|今年|去年|上个月|上周|昨天|前年|终于|又|只|有点|有点儿|一向|向来|实在|真是|真的是|也是|越来越|暂时|正|个人|严重|贼|巨|开始|本来就|超爱|最最|尤其|偏|一点都|一点也|完全|根本|永远|至今|依然|仍然|还蛮|实在是|
    一贯|打小|自小|超级无敌|灰常|炒鸡|hin|早就|可是|前几天|前阵子|这两天|这几年|年初|年前|确实是|实际上|还算|算是
  opener: 嗯|哦|噢|啊|哈|嘿|唉|哎|呃|额|嘻|呵|对了|对啊|对呀|是的|是啊|好的|好吧|你好 -(喜欢|爱)|您好|大家好|嗨|其实|不过|但是|但|可是|而且|然后|所以|因为|另外|还有|反正|
    话说|那个|那|说实话|顺便说一下|记住|请记住|记一下|告诉你|跟你说|现在|最近|目前|平时|谢谢|没有|不是|后来|去年|上个月|上周|然而|可|哇|哎呀|天哪|对|啊啊|诶|咦|不好意思|
    顺便一提|补充一下|更正一下|注意|提醒一下|说一下|另外|不对|由于|毕竟|本人 (男|女)|你好 (呀|啊)|
    好的呀|当然|确实|那是|嗯呢|对的|是呀|没错|就像|以后
  # What may stand before 我 when it starts a clause and no sign says so.
  before_me: -(给|让|叫|帮|带|对|跟|和|像|是|比|替|问|说|为|被|把|与|同|欢|爱|的|有|没|不|当|若|果|要|得|算|使|连|只|就) <han>|因为
  contrast: 但|不过|可是|现在|后来|也|还|<han>
  keeps_subject: 平时|现在|最近|一直|已经|今年|目前|也|还|就|刚
  command: 请|用 -(的|了)|使用|改用|换成
  known_name: (小|阿) -(时|孩|学|区|朋|的|心|姨|便|腿|肚|病|说|气|猫|狗|名|号|手|脚|声) <z_char> &<z_after_name>|
    (豆豆|咪咪|球球|乐乐|多多|毛毛|妞妞|旺财|团子|年糕|布丁|朵朵|果果|甜甜|可乐|花花) &<z_after_name>
  z_after_name: <adverb>|喜欢|爱|是|在|住|有|对|不|要|生日|的|<z_number> 岁|,|<end>|写|买|选|挑|做|过
  fronted: '{when:<z_day>} [<z_hour>]'

  mention:
    - 我 [家|的|家的] {relative:<kin>|<pet>} {name:<known_name>}
    - 我 <adverb>* 喜欢的 {speaker=} (<z_performer> {likes:<z_full_name>} &(<z_close>|主演|演|唱|写|拍|作)|[<z_performer>|书|小说|电影|歌] {likes:<quoted>})
    - 我 [的] 偶像 [是|就是] {speaker=} {likes:<z_full_name>} <z_close>

  fiction: 假装|扮演|角色扮演|假设|设想|想象一下|例句|造句|(写|编) [一] (个|篇|段|首|封)|台词|歌词|小说里|故事里|你现在是 (我的|一个|一名|一位|一只)|
    从现在 (开始|起) [,] 你 [就] 是
  material: 翻译 (成|一下|为|下|这|,)|(请|帮我|帮忙) 翻译|(英语|英文|日语|中文|法语|德语|韩语) 怎么 (说|讲|写)|润色|改写|译成|改病句
  request_for_material: 翻译|润色|扮演|假装
  retraction: 开玩笑|骗你的|才怪|逗你
  unreal: 如果|要是|假如|假使|若是|倘若|万一|希望|但愿|除非|也许|或许|可能|以为|梦见|梦到|听说|据说|谁说|(他|她|他们|你|别人|人家|<kin>) [都|总|老|还|跟我|对我] (说 -(对|得对|的对|得没错|的没错)|问|觉得|认为)|下辈子|(回复|回答|写道|说道) ,
  subordinate: 难道|是不是|等我
  question_start: 你|有什么|有没有|怎么|如何|能|可以|该|应该|请问|帮我|还能|想问|想知道|咋|有啥|要不要|是不是|需要|到底|多久|会不会
  question_end: 吗|么 (,|<end>)|的话|, (对吧|对吗|是吗|是吧|对不对)
  asking: (你|您) <han>* (吗|什么|哪|多大|几岁|啥)
  hypothetical: 如果|要是|假如|想|希望
  open_question: 还是|什么|哪|啥|几|谁|怎么
  yes_or_no:
    - (是|是的|对|对的|嗯|嗯嗯|当然|没错|喜欢|有|会|养了) <particle>* &(<end>|, -(不|没))
    - (不|不是|不是的|没有|没|不喜欢|不会|不抽|不喝|不过敏) ! <particle>* &(,|<end>)
    - '[早|早就|已经|现在] 不 (在|是|用|住|做|干|抽|喝|吃|养|学) 了 ! <particle>* &(,|<end>)'

  particle: 了|啦|啊|呀|呢|哦|噢|哈|嘛|吧|哟|呐|哒|咯|喔|耶|嘞|呗|的|滴|额|啰|惹|嘻|嘿|呵|哇|唉|诶|耶|噻|捏
  # A request that follows without a sign between.
  z_request: 怎么办|怎么 -(了|样)|如何|(应该|该) (怎么|如何|吃|注意)|(能|可以) (吃|喝|用|推荐)|能不能|请 (问|帮|推荐|给)|帮我|给我 (推荐|写)|有什么|有没有|
    有啥|咋|想 (问|知道|请教|咨询|了解|找|换|买|考)|求 (推荐|助|问)|推荐 (几|一|个|点|些|下)|别再|别给|不要再|教我|麻烦|帮忙|帮写|
    还能|能 (做|坐|买|考|打)|要不要|是不是|该不该|会不会|到底|需要 (注意|带|准备|什么)|为什么|为啥
  # And so a statement.
  z_next: 不 (吃|喝|抽烟)|有 (高血|糖尿|哮喘|痛风|心脏病)|还没结婚|住在|
    最近|平时|目前|现在|今年|一直|经常|老是|总是|但是|所以|好 (紧张|烦|累|难|焦虑|开心)
  # What makes the words before it a part of something else, such as a time or a condition.
  z_embedded: 的 -(<particle>* (,|<end>|<z_request>))|[了] (时|期间|以前|之前|前|之后|以后|后|那|与否|再|就|才|没|么)
  # The end of a statement whose last word leaves no doubt, whatever follows.
  z_stated: -<z_embedded>
  z_close: '&(<particle>* (,|<end>|<z_request>|<z_next>)|<z_stated> 了 -(解|不|得|<z_number>|几|半|好|很|个|点|些|会|下))'
  z_done: '&(<z_close>|、|你 (知道|有|能|呢)|和|跟|还有|以及|但|不过 -敏|因为|所以|而且|也|已经|<z_number> [多] (年|个月))'
  # Words that hold a character which otherwise ends a value.
  z_whole: 成都|首都|京都|都江堰|酒吧|网吧|和平|呼和浩特|共和国|太原|太极|吉他|可乐|巧克力|美的|也门|不列颠|会计|社会|演唱会|音乐会|开会|会议|聚会|约会|年会|
    好莱坞|有机|那不勒斯|和田|协和|颐和园|和谐|和牛|目的|得物|理想|联想|好友|对外|自在
  z_bar: 我|你|您|他|她|它|这|那|谁|啥|哪|什么|怎么|吗|么|是|不|没|很|都|就|也|还|又|才|太|挺|在|有|会|要|想|能|被|把|给|让|得|着|了|的|啊|呀|呢|吧|啦|哦|嘛|哈哈|
    和|跟|但|因为|所以|而且|以及|已经|一下|一点|一样|自己|时候|这样|如此|多少|好 -<z_close>|过敏|对|呗|哟|可以|觉得|知道|嘻|嘿|<z_number> [多] (年|个月)|
    如何|应该|请问|帮我|
    咯|喔|哒|呐|嘞|咋|求推荐|推荐 (几|一|个|点|些|下)|别再|到底|为什么|为啥|教我|麻烦|帮忙|帮写|最近|平时|目前|现在|今年|一直|经常|老是|总是
  z_char: <z_whole>|-<z_bar> <any>
  z_vague: 东西|事情|感觉|样子|人 <z_close>|上 <z_close>|死|过|到|极|一个|一种|一些|个|别人|大家|对方|那种|不知道|随便|保密|秘密|算|谢谢|好|嗯|哈|说|猜|啥|别|起来|上一|惨|哭|反正|其实|不过|可是|可惜|虽然|然后|然而|感觉|发现|因为|如果|原来|结果|毕竟|真|只有|小时|以前|当时|喜欢|<integer> <z_done>|<han> 的 <z_close>|<z_number> 个|<z_lone_verb> 别的|
    第 <z_number>|上面|下面|刚才|前者|后者|干嘛|干啥
  z_noun: -<z_vague> <z_char>+
  z_thing: -(<z_lone_verb> <z_done>) <z_noun> [着 <z_char> <z_char>+] [的 (感觉|-<z_vague> <z_char>+ [和 <z_char>+])] (<z_done>|&(这样的|那样的|了|虽然|可是)) -(<z_number>|和 <z_char>* 的 <z_close>)
  # What is put first in 榴莲我超喜欢.
  z_topic: -(<z_vague>|<z_day>|<z_hour>|今天|昨天|周末|有时|偶尔|(<opener>|<adverb>)+ 我) <z_char> <z_noun>
  z_performer: 演员|歌手|导演|作家|明星|运动员|球星|球员|乐队|歌星
  z_lone_verb: 吃|喝|看|听|玩|用|穿|做|买|去|打|上|叫|这|学|写
  z_and: 、|和|跟|还有|以及
  z_not_place: 家|家里|这|外面|附近|楼|宿舍|酒店|宾馆|医院|学校|公司|隔壁|心|梦|一起|床|新家|房|网上|路上|外地|里面|校|院|哪|车|店|对面|旁边|<digits>|<tool>|
    <z_char>+ (名城|城市|地方|之乡|之都|古城)
  z_place: -(<z_not_place>|<z_vague>) (<z_whole>|<latin>|<z_char> <z_char>) [<z_char>] [<z_char>] [<z_char>] [<z_char>] [<z_char>] [<z_char>]
  z_region: (北京|上海|天津|重庆|广东|广西|湖南|湖北|河南|河北|山东|山西|江苏|江西|浙江|福建|安徽|四川|贵州|云南|陕西|甘肃|青海|辽宁|吉林|黑龙江|海南|台湾|香港|澳门|
    新疆|西藏|宁夏|内蒙古|内蒙|东北|广州|深圳|杭州|南京|苏州|成都|武汉|西安|长沙|郑州|青岛|厦门|大连|沈阳|哈尔滨|昆明|合肥|济南|福州|宁波|温州|潮汕|台北|
    中国|美国|日本|韩国|英国|法国|德国|加拿大|新加坡|马来西亚|澳大利亚|南方|北方|<z_char> (州|阳|山|江|海|宁|南)) [[省] <z_char> <z_char>]|佛山|东莞|
    珠海|无锡|南昌|南宁|贵阳|长春|石家庄|太原|兰州|乌鲁木齐|拉萨|海口|三亚|烟台|高雄|台中|新北|新竹|桃园|东京|大阪|首尔|纽约|伦敦|巴黎|柏林|悉尼|墨尔本|
    多伦多|温哥华|洛杉矶|旧金山|西雅图
  z_employer: -(家 -<han>|电脑|手机|网上|线上|晚上|夜里|周末|床上|家里|家工|家上|外面|努力|认真|找|加班|忙|<z_vague>) [一家|一个|一所] <z_char>+
  z_school: <z_char>+ (大学|学院|中学|小学|高中)|清华|复旦|同济|南开|北航|中科大|哈工大|-(读|上|念|加拿大) <z_char> [<z_char>] [<z_char>] 大 -(学|一|二|三|四)
  z_number: <integer>|(一|二|两|三|四|五|六|七|八|九|十)+
  z_count: '[<z_number>] (个|只|条|位|对)|俩'
  z_surname: 王|李|张|刘|陈|杨|黄|赵|吴|周|徐|孙|马|朱|胡|郭|何|林|罗|郑|梁|谢|宋|唐|许|韩|冯|邓|曹|彭|曾|肖|田|董|袁|潘|蒋|蔡|余|杜|叶|程|苏|魏|吕|丁|沈|姚|卢|
    姜|崔|钟|谭|陆|汪|范|金|石|廖|贾|夏|韦|孟|秦|顾|欧阳|小|阿
  z_name: <latin> [<latin>]|-(<quoted>|姓|免贵|回|外卖|醒|车|人|个|一|爸|妈|<kin>|<z_vague>) <z_char> [<z_char>] [<z_char>] [<z_char>]
  z_full_name: -(<z_job>|<kin>|<pet>|<z_region>|小学生|金毛|小白|小号|小三|金牛|小孩|小姐|周) <z_surname> <z_char> [<z_char>]|周 -<z_number> <z_char> [<z_char>]|&<capital> <latin>
  z_job: 工程师|程序员|码农|设计师|老师|教师|医生|护士|律师|会计|会计师|经理|分析师|研究员|教授|作家|记者|编辑|摄影师|厨师|司机|警察|公务员|销售|翻译|司机|
    演员|歌手|顾问|建筑师|药剂师|教练|导游|客服|运营|前端|后端|开发|测试|产品|服务员|快递员|军人|自由职业者|幼师|主播|工人|农民|助理|秘书|总监|飞行员|空姐|hr|
    财务|出纳|人事|行政|文员|前台|架构师|运维|策划|编剧|律师助理|药师|牙医|兽医|咨询师|治疗师|理发师|化妆师|插画师|电工|保安|店长|主管|厨子|外卖员|
    消防员|讲师|辅导员|审计|采购|柜员|全职妈妈|家庭主妇|自由职业|数据分析|算法|护理师|技师|业务员|店员|
    <z_char> <z_char> 师|写作者|撰稿人|主持人|画家|教练员|运动员|收银员|管理员|研究人员|销售员|保洁|月嫂|保姆|焊工|木工|
    水电工|导购|中介|经纪人|博主|自媒体|个体户|全职爸爸|民警|辅警|法官|检察官|社工|校长|园长|技术员|实习生|骑手
  z_job_title: '[<z_char>] [<z_char>] [<z_char>] [<z_char>] <z_job>'
  z_field: 外贸|电商|跨境电商|金融|互联网|教育|教培|医疗|销售|设计|建筑|房地产|餐饮|物流|保险|广告|新媒体|装修|工程|制造业|it|软件|游戏|服装|旅游|法律|财务
  z_a: '[一名|一个|一位|个|名]'
  z_student: '[大|高|初|研|博] (一|二|三|四) [的] [学生]|[大|中|小|留] 学生|研究生|博士生|高中生|初中生|本科生|硕士生|医学生'
  z_language: (英|日|韩|法|德|俄|汉|粤|泰|西班牙|葡萄牙|意大利|阿拉伯|越南|闽南|藏|苗|蒙古|蒙|维吾尔|维|壮|彝|朝鲜|印尼|马来|荷兰|手) (语|文)|中文|普通话|(广东|上海|四川|客家) 话
  z_condition: '[<z_number> 型] 糖尿病|高血压|低血压|高血脂|低血糖|哮喘|[过敏性] 鼻炎|胃病|心脏病|抑郁症|焦虑症|痛风|偏头痛|失眠症|贫血|近视|颈椎病|关节炎|湿疹|甲亢|甲减|
    乙肝|癫痫|腰椎间盘突出|[慢性] (胃|咽|肠) 炎|脂肪肝|恐高 [症]|色盲|脸盲|强迫症|晕车|<z_char> 癌|多动症|adhd|自闭症|双相 [情感障碍]|冠心病|高尿酸|
    胆结石|肾结石|胃溃疡|荨麻疹|多囊 [卵巢] [综合征|综合症]|腰突|骨质疏松|类风湿|甲状腺结节|支气管炎|肩周炎|老年痴呆|阿尔茨海默 [病|症]|帕金森|白内障|
    青光眼|<z_char> <z_char> [<z_char>] 恐惧症|社恐 [症]|高血糖|脑梗|心律不齐|房颤|银屑病|牛皮癣|红斑狼疮|胃食管反流|腱鞘炎|胆囊炎|痔疮|散光|
    高度近视|桥本 [甲状腺炎]|肾病|肝病|慢阻肺|睡眠障碍|强直 [性脊柱炎]|乳腺 (结节|增生)|子宫肌瘤'
  z_medicine: 胰岛素|二甲双胍|阿司匹林|华法林|优甲乐|(降压|降糖|安眠|抗抑郁|过敏|中) 药|舍曲林|氟西汀|布洛芬|褪黑素|他汀|叶酸|避孕药|氯雷他定|奥美拉唑|
    维生素 [<latin>]|钙片|<z_char>+ (地平|沙坦|普利|洛尔|他汀|拉唑|西汀|西泮|普兰|列净|胶囊|缓释片)|鱼油|专注达|异维a酸
  z_tool: <latin> [<latin>] [<latin>]|(苹果|华为|小米|安卓|联想|荣耀|三星|戴尔|华硕|鸿蒙) [手机|电脑|笔记本|系统] [<latin>]|企业微信|剪映|飞书|微博|抖音|小红书|钉钉|微信|支付宝|印象笔记|语雀|五笔|双拼
  z_animal: '[<z_char>] [<z_char>] {relative:<pet>}|(金毛|泰迪|柯基|哈士奇|柴犬|拉布拉多|边牧|萨摩耶|比熊|博美|法斗|二哈|雪纳瑞) {relative=狗}|
    (英短|美短|布偶|狸花|暹罗|缅因) {relative=猫}'
  z_car: (特斯拉|比亚迪|宝马|奔驰|奥迪|丰田|本田|大众|蔚来|理想|小鹏|吉利|长安|哈弗|五菱|日产|别克|马自达|沃尔沃|问界) [<latin> [<latin>]|<z_car_model>|汉|秦|宋|唐]|
    <z_car_model>
  z_car_model: 卡罗拉|凯美瑞|汉兰达|思域|雅阁|飞度|轩逸|朗逸|帕萨特|速腾|宏光|海豚|model <latin>
  z_no_allergen: 上班|工作|上学|学习|早起|加班|数学|男人|女人
  z_instrument: 钢琴|吉他|古筝|琵琶|小提琴|大提琴|二胡|笛子|架子鼓|尤克里里|贝斯|萨克斯|古琴
  z_named: '[[,] [它|他|她] [的] [名字] 叫 [做] {name:<z_name>}]'
  z_often: 每 (天|晚|周|年|个月|个周末|个星期|星期|周末) [<z_number>] [早上|晚上|下午|中午|早晨|(晚饭|午饭|饭|下班) 后|睡前]|天天|几乎每 (天|周|个月)|[周末] (经常|常常|通常)
  z_activity: '[<z_number> 点 [半]] [去] [<z_number> 次] (健身房|跑步|晨跑|夜跑|健身|游泳|散步|锻炼|运动|瑜伽|冥想|熬夜|早起|起床|睡觉|午睡|加班|遛狗|上夜班|出差|爬山|骑车|做饭|读书|失眠|
    (跑|喝|吃|看|打|练|骑|坐|写|听|做|玩|跳|开车|踢|弹|走|游) -(到|见|成|错|梦|撑) [一下] <z_char>+) [(<z_number>|半) [个] (小时|分钟|公里|次)] <z_close>'
  z_date: '[<digits> 年] [农历|阴历] <z_number> 月 [初] <z_number> [日|号]'
  z_day: 明天|后天|大后天|今晚|明晚|明早|[这|本|下|下下] [个] (周|星期|礼拜) (一|二|三|四|五|六|日|天)|[这|本|下] [个] 周末|(下|下下) [个] (周|星期|礼拜)|下 [个] 月|
    明年|<z_number> 月 <z_number> (日|号)|<z_number> (天|周|个月) 后|[明年] <z_number> 月 [份] -<z_number>|<z_number> 号
  z_hour: (早上|上午|中午|下午|晚上|一早) [<z_number> 点 [半]]|<z_number> 点 [半]
  z_will: '[就|还|也|又|才|一定] [要|打算|准备|计划|会|得|将|不 !]'
  z_doing: '[(和|跟|带|陪) <z_char>+] ((去|回|飞|到|参加|搬|考|看|见) <z_char>+|(出差|面试|开会|结婚|出发|入职|体检|上班|开学|请假|做手术|加班|上课|出国|放假|毕业|答辩|体测|旅游|旅行|领证|报到|复查|爬山|聚餐|逛街|值班|约会|休假) <z_char>*)'
  z_reply: (<opener> [,])* [我] [是|就是|在]
  z_you: (你|您) [的|家] [{relative:<kin>|<pet>} [的]] <adverb>*

patterns:
  name:
    - (我|俺|本人|<my> <relative>|{same:<she>}) <adverb>* (叫|名叫|叫做) {-<digits> <z_name>} <z_close>
    - my (名字|姓名|全名) (是|叫|叫做) {<z_name>} <z_close>
    - I 是 {<z_full_name>} <z_close>
    - (I) {relative:老公|老婆|儿子|女儿|丈夫|妻子} (叫|名叫) {<z_name>} <z_close>
    - I 改名 (叫|为|成) {<z_name>} <z_close>
  nickname: '[你|大家|朋友] [都|可以|就|请|以后] 叫我 {-(去|来|起|吃|做|买|回|帮|干|看|别|早|怎) <z_name>} ((就好|就行|就可以) <z_stated>|[好] <z_close>)'
  age:
    - I [是|满] {<z_number>} [周] 岁 [半] [, {works_as:<z_job>}] (<z_close>|&(<adverb>+ (喜欢|爱)|了|男|女|未婚|已婚|单身))
    - I (才|都|也|已经|刚满) {<integer>} &(了 (,|<end>|还)|, (还|啊))
    - I {<integer>} &(了 (,|<end>|还))
    - (I) 今年 [都|已经|刚|才] {<z_number>} [岁] <z_close>
    - (本人|我) [,] (男|女) [,] [今年] {<z_number>} 岁 [, {works_as:<z_job_title>}] <z_close>
  birthday:
    - my 生日 [是|在|是在|不是 !] {<z_date>}
    - I [是] {<z_date>} (出生|生的|生日|过生日)
    - (今天 [刚好|正好|也] [是] 我 [的|也] [过] 生日|我今天 [也] [过] 生日) {=今天} <z_close>
    - I [是] 今天 [过] 生日 {=今天} <z_close>
    - 生日 [是] {<z_date>}
    - '{<z_date>} 是我 [的] 生日'
  lives_in:
    - (I) (住在|居住在|定居在|生活在|家住|定居) {<z_place>} <z_done>
    - (I) 住 {<z_region> [区|市|县]} <z_done>
    - (I) 在 {<z_place>} (住|生活|定居|居住) [了 <z_number> [多] 年] <z_close>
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
    - (I) (来自|出生在|出生于) {<z_place>} <z_done>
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
    - I 订婚了 {=订婚} <z_stated>
    - I (离婚了|离异|离婚 <z_number> [多] 年) {=离异} {married_to=none} <z_stated> -(家庭|<kin>)
    - I [还] (没|没有) 结婚 {!=已婚} <z_close>
  has_family:
    - I (有|有了|生了) {[<z_count>] [<z_number> 岁的] -(朋友|同事|老板|室友|好朋友) {relative:<kin>}} <z_named> [[和|、] {speaker=} {<z_count> <kin>}] <z_close>
    - (I) 有 {<z_count> {relative:儿子|女儿|孩子|哥哥|姐姐|弟弟|妹妹}} <z_named> <z_close>
    - I 是独生 (子|女|子女) {!=兄弟姐妹} <z_close>
    - I (和|跟) [我] ({!=女朋友} 女朋友|{!=男朋友} 男朋友) 分手了 <z_close>
    - I 是 [一个|一位] {<z_number> 个 (孩子|娃)} 的 (妈妈|爸爸|妈|爸|母亲|父亲) <z_close>
    - (I) 家里 有 {<z_count> {relative:儿子|女儿|孩子|娃|哥哥|姐姐|弟弟|妹妹}} <z_stated> -(问|说|叫|跟|在|要|想)
  has_pet:
    - (I) [家里] (养了|养着|领养了|收养了) {[<z_count>] <z_animal>} <z_named> [[和|、] {speaker=} {<z_count> <z_animal>}] <z_close>
    - I [家里] (养|有) {[<z_count>] <z_animal>} <z_named> [[和|、] {speaker=} {<z_count> <z_animal>}] <z_close>
    - 家里 (有|养了|养着) {<z_count> <z_animal>} <z_named> <z_close>
    - (I) [家里] (养了|养着|领养了|收养了) {<z_count> <z_animal>} <z_stated> -(叫|名|和|、)
  speaks:
    - (I) (会说|会讲|能说|会|精通) [一点|一些|点] {<z_language>} ([<z_and>] [一点] {<z_language>})* <z_close>
    - my 母语是 {<z_language>}
    - I [在家] [都] [是] (用|说|讲) {<z_language>} (交流|沟通) <z_close>
    - my {<z_language>} (很|还|挺|比较) (好|不错|流利|可以|行) <z_close>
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
  avoids:
    - I (不吃|不能吃|不太能吃|吃不了|从不吃|从来不吃|不再吃) {-(饭|晚饭|早饭|午饭|药|亏) <z_noun>} <z_done> (<z_and> {<z_noun>} <z_done>)*
    - I 戒 [了] {糖|肉|辣} <z_close>
  allergic_to:
    - (I) (对|吃) {-<z_no_allergen> <z_noun>} (<z_and> {<z_noun>})* [都|会|也|严重|有点|有些|很|特别] [已经] [(不|不再) !] 过敏 <z_done>
    - I 对 {-<z_no_allergen> <z_noun>} (<z_and> {<z_noun>})* [都|严重|有点] 过敏 <z_stated> -(原|源|性|不|还是)
    - I [有] {-(<adverb>|皮肤|脸|又|对|吃|有) <z_noun>} 过敏 <z_close>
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
  plays: I 会 {(弹|拉|吹|打|踢|下) (<z_instrument>|篮球|足球|网球|羽毛球|乒乓球|排球|围棋|象棋|麻将)|游泳|滑雪} <z_close>
  uses:
    - I [在|习惯] (用|使用|用的是) {<z_tool>} (<z_and> {<z_tool>})* (<z_close>|&(写|做|开发|记|办公|画|来|编程))
    - (I) [从 {!<z_tool>}] (换成|换到|改用|转到|切换到) [了] {<z_tool>} <z_close>
    - my (手机|电脑|笔记本|系统|编辑器) 是 {<z_tool>} <z_close>
    - 我们 (公司|团队|组) <adverb>* (用|用的是|在用) {<z_tool>} <z_close>
    - (I) (平时|一直|一般|日常|习惯) [都|主要] [是] [在] 用 {<z_tool>} (<z_and> {<z_tool>})* (<z_close>|&(写|做|开发|记|办公|画|来|编程))
    - (I) (现在|目前) [都|主要] [在] (用|用的是) {<z_tool>} <z_close>
    - (I) (早就|已经|现在) 不用 {!<z_tool>} 了 <z_stated>
  drives:
    - I (开 [的] [是] [一辆|辆]|(买|提) 了 [一] (辆|台)|有 [一] (辆|台)) {<z_car>} <z_close>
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
    - I 习惯 {<z_activity>}
    - I {<z_often> [都] <z_number> 点 [半|多] [就|才] (起床|睡觉|睡|起)}
    - I 有 {<z_noun>} 的习惯
    - I (一般|通常|平时|习惯) {[早上|晚上] <z_number> 点 [半|多|左右] [就|才] (起床|起|睡觉|睡|上班|下班)} <z_close>
    - I {每天 [都] [要] [喝] <z_number> 杯 (咖啡|奶茶|茶|牛奶)} <z_close>
    - (I) (烟 [已经] 戒了 {!=抽烟}|酒 [已经] 戒了 {!=喝酒}) <z_stated>
    - I 习惯 [了] {用 <z_char>+ [的 <z_char>+]} <z_close>
    - my 平时的 (运动|消遣|娱乐) [就] 是 {<z_noun>} <z_close>
  plans:
    - I [打算|准备|计划|要] {when:<z_day>} [<z_hour>] <z_will> {<z_doing>} <z_close>
    - (I) (打算|准备|计划) {when:<z_day>} [<z_hour>] {<z_doing>} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [就|还] (要|打算|准备) {<z_doing>} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [还] 有 [个|一个|一场|场] {<z_char>* (面试|考试|会议|会|比赛|手术|课|约会|演出)} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [就|还|又] [要] {(面试|考试|出差|开学|上班|上课|体检|答辩|搬家|入职|回家|回国)} <z_close>
    - I <z_will> {<z_doing>} <z_close>
    - (I) {when:<z_day>} [<z_hour>] [不 !] {-(看|见|到|回 -(<z_region>|老家|家|国)) <z_doing>} -吧 <z_close>

answers:
  - question: <z_you> (住 [在] (哪|什么地方)|在哪 [里|儿|个城市] (住|生活)|家在哪|在哪 [个|座] 城市)
    answer: <z_reply> [住|住在] {lives_in:<z_place>} <z_close>
  - question: <z_you> ([是] 哪 [里|儿] [的] 人|来自哪|[是] 哪个省|(老家|家乡) [是|在] 哪)
    answer: <z_reply> {comes_from:<z_region> [省]} [人] <z_close>
  - question: <z_you> (叫 (什么|啥)|名字 (是|叫) (什么|啥))|怎么称呼
    answer: <z_reply> [叫] {name:<z_name>} <z_close>
  - question: <z_you> 在哪 [里|儿|家公司|个公司] (工作|上班)
    answer: <z_reply> {works_at:<z_employer>} <z_close>
  - question: <z_you> ([是] (做|干) (什么|啥) (工作|的)|(职业|工作) 是 (什么|啥|?))
    answer: <z_reply> <z_a> {works_as:<z_job_title>} <z_close>
  - question: <z_you> ([是] 学 [的] (什么|啥)|[是] 什么专业|专业是什么)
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
