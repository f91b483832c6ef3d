cmd-idiom = 查成语，或修改词典
cmd-idiom-name = 查成语
cmd-idiom-show = 查看成语的读音和释义
cmd-idiom-show-name = 查询
cmd-idiom-show-idiom = 成语、拼音，或释义里的一个词
cmd-idiom-show-idiom-name = 成语
cmd-idiom-add = 把成语加入题库，或恢复已删除的成语（机器人管理员）
cmd-idiom-add-name = 添加
cmd-idiom-add-idiom = 成语，后面可以跟拼音和释义
cmd-idiom-add-idiom-name = 成语
cmd-idiom-remove = 从词典中删除成语（机器人管理员）
cmd-idiom-remove-name = 删除
cmd-idiom-remove-idiom = 四个汉字
cmd-idiom-remove-idiom-name = 成语
cmd-idiom-fix = 更正成语的读音或释义（机器人管理员）
cmd-idiom-fix-name = 更正
cmd-idiom-fix-idiom = 成语，后面跟拼音或释义，也可以都写
cmd-idiom-fix-idiom-name = 成语
cmd-idiom-changes = 列出用指令改过的成语（机器人管理员）
cmd-idiom-changes-name = 改动
cmd-idiom-changes-page = 第几页
cmd-idiom-changes-page-name = 页码

dictionary-usage =
    按汉字、拼音或释义里的词查成语：
    /idiom 一心一意
    /idiom yi xin yi yi
    /idiom 专心

    机器人管理员可以修改词典，拼音和释义按需填写：
    /idiom add 茶香四溢 cha2 xiang1 si4 yi4 茶的香气四处飘散
    /idiom fix 茶香四溢 chá xiāng sì yì
    /idiom remove 茶香四溢
    /idiom changes

dictionary-every-level = 在所有难度下都可能是答案。
dictionary-levels = 在{ $levels }难度下可能是答案。
dictionary-guess-only = 可以用来猜，但不会是答案。
dictionary-more = 还有更多结果，再加一个词可以缩小范围。

dictionary-added = 已加入所有难度的题库：
dictionary-restored = 已恢复：
dictionary-fixed = 已更正：
dictionary-removed = 已删除“{ $word }”。如需恢复：/idiom add { $word }
dictionary-check-reading = 读音是逐字标注的。如果有误，请发送 /idiom fix { $word } 加上正确的拼音。
dictionary-changes = 改过的成语：{ $count } 个 · 第 { $page }/{ $pages } 页
dictionary-no-changes = 还没有用指令改过任何成语。
dictionary-note-added = 已添加
dictionary-note-removed = 已删除
dictionary-note-reading = 自定义读音
dictionary-note-meaning = 自定义释义

## Refusals

dictionary-unknown = 词典里没有“{ $word }”。机器人管理员可以添加：/idiom add { $word }
dictionary-no-match = 没有找到成语。可以写出四个字的拼音，比如 /idiom yi xin yi yi，或释义里的一个词。
dictionary-long-search = 查询的内容最多 { $count } 个字。
dictionary-no-such-page = 页码要在 1 到 { $pages } 之间。
dictionary-was-removed = “{ $word }”已被删除。机器人管理员可以恢复：/idiom add { $word }
dictionary-already = “{ $word }”已经在题库里了。要改读音或释义，请用 /idiom fix。
dictionary-last = “{ $word }”是所在难度的最后一个答案，请先添加别的成语再删除。
dictionary-one-at-a-time = 一次只能删除一个成语，后面不要加其他内容。
dictionary-nothing-to-fix = 请在“{ $word }”后面写上拼音或释义，也可以都写。
dictionary-full = 已修改 { $count } 个成语，达到上限。大量成语请写进 answers_file。
dictionary-stop-word = 这是结束游戏的口令，不能当作成语。
dictionary-length = 成语要有四个字，你写了 { $count } 个。
dictionary-not-chinese = 成语请只用汉字，和后面的内容用空格隔开。
dictionary-no-reading = 我不知道“{ $character }”怎么读。
dictionary-syllable-count = 拼音要有四个音节，比如 yi1 xin1 yi1 yi4 或 yī xīn yī yì。
dictionary-syllable = “{ $character }”不读 { $syllable }，它的读音有：{ $known }。请连声调一起写。
