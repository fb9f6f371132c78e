# Word lists. Case, width and spacing are ignored.
words:
  # Never a name or a part of a phrase, unless its capitals say so.
  stop: [a, an, the, this, that, these, those, it, its, i, me, my, we, us, our, you, your, he, him, his, she,
    her, they, them, their, there, here, who, whom, whose, what, which, when, where, why, how, is, are,
    was, were, be, been, being, am, do, does, did, have, has, had, will, would, can, could, may, might,
    must, shall, should, not, "no", "yes", and, or, but, nor, so, if, then, than, as, at, by, for, from,
    in, into, of, "on", onto, to, with, without, within, about, after, before, between, over, under,
    through, via, up, out, "off", all, any, both, each, every, either, some, such, many, much, more,
    most, few, other, others, another, same, own, only, also, very, too, just, one, everyone, everybody,
    someone, somebody, anyone, nobody, everything, something, anything, nothing, please, hey, hi, hello,
    thanks, thank, oh, wow, yeah, ok, okay, well, however, because, since, while, although, though, etc,
    like, using, including, 的, 了, 着, 是, 在, 和, 与, 及, 或, 而, 也, 都, 就, 还, 又, 被, 把, 让, 给,
    从, 向, 对, 于, 以, 为, 由, 这, 那, 其, 该, 此, 它, 他, 她, 我, 你, 您, 们, 个, 些, 之, 所, 等, 很,
    更, 最, 不, 没, 有, 将, 会, 能, 可, 要, 每, 各, 某, 哪, 什么, 怎么, 因, 但, 却, 则, 并, 且, 时, 后,
    来, 去, 到, 说, 跟, 叫, 找, 问, 告诉, 多种, 一种, 许多, 大量, 如, 即, 一, 虽然, 尽管, 然而, 通过,
    根据, 例如, 比如]
  # Everyday words that are also names. They count as names only with a capital, or amid Chinese.
  ordinary: [go, rust, swift, react, spring, spark, flask, make, slack, notion, excel, word, ruby, dart, express,
    chef, puppet, helm, vault, consul, node, next, rails, windows, shell, bash, storm, hive, ant,
    electron, unity, sketch, zoom, teams, linear, chrome, safari, gin, echo, beam, mark, bill, grace,
    rose, hope, jack, pat, sue, rob, art, max, dawn, summer, apple, oracle, bootstrap, yarn, cargo, pip,
    celery, pandas, work, test, home, plan, run, use, get, set, new]
  # Skipped before a name.
  determiner: [the, a, an, both, our, my, 一个, 一款, 一种, 一套, 我们的]
  # May follow an English object, or come before a date.
  preposition: [to, for, in, "on", at, with, as, by, from, of, into, through, via, over, under, since, during, after,
    before, because, when, while, so, but, instead, rather, back, ahead, out, away, 在, 于, 从, 自]
  # Tells a command, as in "Go get it", from a name.
  pronoun: [i, me, we, us, you, he, him, she, it, they, them, this, that, your, their, get, see, 我, 我们, 你,
    他, 她, 他们, 大家]
  # The speaker of a line that starts with a name and a colon.
  self: [i, 我]
  # Skipped before a subject or a verb.
  adverb: [also, now, currently, still, already, mainly, mostly, primarily, heavily, directly, internally,
    actively, often, always, usually, recently, then, only, widely, commonly, entirely, extensively,
    automatically, finally, eventually, actually, has, have, had, too, daily, every day, by default,
    additionally, 也, 还, 都, 又, 就, 则, 已, 已经, 正在, 目前, 现在, 当前, 一直, 主要, 同时, 默认, 直接,
    内部, 底层, 全面, 完全, 大量, 广泛, 通常, 经常, 一起, 共同, 仍, 仍然, 最近, 最终, 曾, 曾经, 本身,
    自动, 此外, 另外, 因此, 所以, 其中]
  # Joins the items of a list, and verbs with one subject.
  conjunction: [and, as well as, plus, "&", "+", "、", 和, 与, 及, 以及, 跟, 并, 并且, 且, 而]
  # Starts a definition or a passive.
  copula: [is, are, was, were, been, am, 是]
  # Starts a relative clause.
  relative: [that, which]
  # May follow a Chinese object.
  purpose: [作为, 做, 写成, 驱动, 渲染, 通信, 缓存, 来, 去, 进行, 实现, 编写, 开发, 构建, 搭建, 打造, 存储, 保存,
    管理, 处理, 完成, 提供, 部署, 发送, 生成, 解决, 设计, 画, 写, 等, 两个, 三个]
  # Nothing is asserted from the start of its clause to the end of the sentence.
  negation: [not, "no", never, neither, nor, none, cannot, without, "'t", "’t", dont, doesnt, didnt, isnt,
    hardly, nobody, stopped, quit, used to use, 曾经使用, 曾经用, 曾使用, 不, 没, 未, 无, 非, 别, 勿, 停止, 放弃, 拒绝, 避免, 禁止]
  # A wish, plan or possibility. Acts as a negation does.
  modal: [will, "'ll", "’ll", would, "'d", "’d", can, could, may, might, should, shall, must, want, wants,
    wanted, wish, wishes, hope, hopes, hoping, hoped, plan to, plans to, planned, planning, intend,
    intends, going to, gonna, consider, considering, think, thinks, thought, maybe, perhaps, probably,
    possibly, proposed, proposal, suggest, suggests, suggested, let's, let’s, todo, "plan:", "goal:",
    "idea:", next week, 将, 会, 可以, 可, 能, 要, 想, 希望, 计划, 打算, 准备, 考虑, 建议, 应该, 应当,
    或许, 也许, 大概, 似乎, 好像, 但愿, 拟, 预计, 尝试, 请, 以后, 未来, 明年]
  # A supposition, hearsay or a denial. The whole sentence asserts nothing.
  unreal: [if, unless, whether, suppose, supposing, assuming, assume, imagine, hypothetically, in case,
    provided that, allegedly, supposedly, reportedly, rumor, rumour, untrue, is false, is wrong,
    not true, or not, i doubt, i wish, i guess, i hope, 如果, 假如, 假设, 假定, 假使, 要是, 倘若, 若,
    万一, 除非, 一旦, 即使, 的话, 据说, 听说, 传闻, 谣言, 不属实, 是假的, 是错的, 不是真的]
  # Makes a sentence a question, as a question mark does.
  question: [吗, 呢, 是否, 是不是, 有没有, 能否, 为什么, 为何, 什么, 怎么, 怎样, 如何, 哪, 谁, 请问]
  # Makes an English sentence a question if it comes first and no full stop comes last.
  auxiliary: [do, does, did, is, are, was, were, has, have, who, what, which, when, where, why, how]
  # Holds one of the words above, a date or a decision without being one.
  harmless: [not only, 不仅, 不但, 不同, 不断, 不少, 不久, 不过, 非常, 非洲, 无线, 无锡, 无缝, 无论, 别名, 分别,
    特别, 级别, 类别, 识别, 区别, 性别, 告别, 若干, 主要, 重要, 需要, 必要, 摘要, 简要, 功能, 性能, 智能,
    技能, 能力, 能源, 能量, 会议, 开会, 社会, 大会, 协会, 学会, 议会, 教会, 国会, 机会, 委员会, 运动会,
    会员, 会话, 将军, 思想, 理想, 联想, 虚拟, 模拟, 请求, 申请, 邀请, 许可, 可视化, 可靠, 可用, 可扩展,
    可移植, 决定了, 决定于, 决定性, 决定着, 决定权, 决定的, 如今, 至今, 当今, 目前, 之前, 以前, 之后,
    然后, 其后, 此后, 最后, 说明, 证明, 发明, 声明]
  # Says what kind of thing something is, so it is not a name.
  generic: [new, old, same, whole, entire, current, main, next, last, first, second, big, small, open, source,
    open-source, upstream, original, parent, side, school, work, people, users, user, developers,
    programs, applications, support, features, examples, example, note, documentation, package, packages,
    version, files, file, code, data, manager, management, team, page, home, homepage, use, things, way,
    problem, problems, issue, issues, error, errors, life, 开源, 整个, 当前, 新, 旧, 大型, 小型, 重点,
    重大, 工程, 建设, 投资, 体育, 比赛, 运动, 研究, 科研, 合作, 实际, 实战, 示例, 个人, 公司, 部分, 相关,
    同类, 类似, 业务, 软件, 前端, 后端, 基本, 专业, 问题, 错误, 情况, 结果, 原因, 项目, 马上, 周期, 周末,
    许可, 陈述, 张量, 黄色, 余额, 何种, 任务, 任何]
  # What follows is a decision.
  decision: [decided to, decided on, decided that, agreed to, chose to, opted to, opted for, "decision:",
    made the decision to, 决定, "决策:", 敲定]
  # Starts a person's name.
  given_name: [Aaron, Adam, Ahmed, Aisha, Alan, Alex, Alexander, Alice, Amanda, Amy, Ana, Andrea, Andrew, Angela,
    Ann, Anna, Anne, Anthony, Barbara, Ben, Benjamin, Beth, Bob, Brian, Carl, Carlos, Carol, Caroline,
    Catherine, Charles, Charlie, Chloe, Chris, Christopher, Claire, Dan, Dana, Daniel, Dave, David,
    Deborah, Dennis, Diana, Diego, Donald, Edward, Elena, Elizabeth, Ellen, Emily, Emma, Eric, Erin, Eva,
    Eve, Fatima, Fiona, Frank, Fred, Gary, George, Gina, Grace, Greg, Hannah, Harry, Heidi, Helen, Henry,
    Ian, Isabel, Ivan, Jack, Jacob, James, Jan, Jane, Jason, Jean, Jeff, Jennifer, Jessica, Jim, Joanna,
    Joe, John, Jon, Jonathan, Jose, Joseph, Josh, Juan, Judy, Karen, Kate, Keith, Ken, Kevin, Laura,
    Lauren, Leo, Liam, Linda, Lisa, Lucas, Lucy, Luis, Maria, Marie, Mark, Martin, Mary, Matt, Matthew,
    Megan, Mel, Melanie, Melissa, Michael, Michelle, Mike, Mohammed, Nancy, Natalie, Nate, Nathan, Nick,
    Nicole, Nina, Noah, Olga, Oliver, Olivia, Omar, Oscar, Patrick, Paul, Peter, Philip, Priya, Rachel,
    Rahul, Raj, Rebecca, Richard, Robert, Ryan, Sam, Samuel, Sandra, Sara, Sarah, Scott, Sean, Simon,
    Sofia, Sophie, Stephen, Steve, Steven, Susan, Thomas, Tim, Tina, Tom, Tony, Victor, Wendy, William,
    Yuki, Zoe]
  # Starts a Chinese name.
  surname: [王, 李, 张, 刘, 陈, 杨, 黄, 赵, 吴, 周, 徐, 孙, 马, 朱, 胡, 郭, 何, 林, 罗, 郑, 梁, 谢, 宋, 唐, 许,
    韩, 冯, 邓, 曹, 彭, 肖, 田, 董, 袁, 潘, 蒋, 蔡, 余, 杜, 叶, 苏, 魏, 吕, 丁, 沈, 姚, 卢, 姜, 崔, 钟,
    谭, 陆, 汪, 范, 廖, 贾, 夏, 韦, 邹, 孟, 熊, 秦, 邱, 江, 尹, 薛, 闫, 雷, 侯, 陶, 贺, 顾, 郝, 龚, 邵,
    钱, 戴, 孔, 汤, 欧阳, 司马, 诸葛, 上官]
  # Makes a surname a name.
  prefix: [小, 老, 阿]
  # Makes a name of the surname before it, or in English of the word after it.
  title: [Mr, Mrs, Ms, Dr, Prof, 先生, 女士, 老师, 经理, 教授, 博士, 医生, 总监, 总, 工]
