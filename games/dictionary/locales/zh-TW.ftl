cmd-idiom = 查成語，或修改詞典
cmd-idiom-name = 查成語
cmd-idiom-show = 查看成語的讀音和釋義
cmd-idiom-show-name = 查詢
cmd-idiom-show-idiom = 成語、拼音，或釋義裡的一個詞
cmd-idiom-show-idiom-name = 成語
cmd-idiom-add = 把成語加入題庫，或還原已刪除的成語（機器人管理員）
cmd-idiom-add-name = 新增
cmd-idiom-add-idiom = 成語，後面可以接拼音和釋義
cmd-idiom-add-idiom-name = 成語
cmd-idiom-remove = 從詞典中刪除成語（機器人管理員）
cmd-idiom-remove-name = 刪除
cmd-idiom-remove-idiom = 四個漢字
cmd-idiom-remove-idiom-name = 成語
cmd-idiom-fix = 更正成語的讀音或釋義（機器人管理員）
cmd-idiom-fix-name = 更正
cmd-idiom-fix-idiom = 成語，後面接拼音或釋義，也可以都寫
cmd-idiom-fix-idiom-name = 成語
cmd-idiom-changes = 列出用指令改過的成語（機器人管理員）
cmd-idiom-changes-name = 改動
cmd-idiom-changes-page = 第幾頁
cmd-idiom-changes-page-name = 頁碼

dictionary-usage =
    用漢字、拼音或釋義裡的詞查成語：
    /idiom 一心一意
    /idiom yi xin yi yi
    /idiom 專心

    機器人管理員可以修改詞典，拼音和釋義視需要填寫：
    /idiom add 茶香四溢 cha2 xiang1 si4 yi4 茶的香氣四處飄散
    /idiom fix 茶香四溢 chá xiāng sì yì
    /idiom remove 茶香四溢
    /idiom changes

dictionary-every-level = 在所有難度下都可能是答案。
dictionary-levels = 在{ $levels }難度下可能是答案。
dictionary-guess-only = 可以用來猜，但不會是答案。
dictionary-more = 還有更多結果，再加一個詞可以縮小範圍。

dictionary-added = 已加入所有難度的題庫：
dictionary-restored = 已還原：
dictionary-fixed = 已更正：
dictionary-removed = 已刪除「{ $word }」。如需還原：/idiom add { $word }
dictionary-check-reading = 讀音是逐字標註的。如果有誤，請傳送 /idiom fix { $word } 加上正確的拼音。
dictionary-changes = 改過的成語：{ $count } 個 · 第 { $page }/{ $pages } 頁
dictionary-no-changes = 還沒有用指令改過任何成語。
dictionary-note-added = 已新增
dictionary-note-removed = 已刪除
dictionary-note-reading = 自訂讀音
dictionary-note-meaning = 自訂釋義

## Refusals

dictionary-unknown = 詞典裡沒有「{ $word }」。機器人管理員可以新增：/idiom add { $word }
dictionary-no-match = 找不到成語。可以寫出四個字的拼音，例如 /idiom yi xin yi yi，或釋義裡的一個詞。
dictionary-long-search = 查詢的內容最多 { $count } 個字。
dictionary-no-such-page = 頁碼要在 1 到 { $pages } 之間。
dictionary-was-removed = 「{ $word }」已被刪除。機器人管理員可以還原：/idiom add { $word }
dictionary-already = 「{ $word }」已經在題庫裡了。要改讀音或釋義，請用 /idiom fix。
dictionary-last = 「{ $word }」是所在難度的最後一個答案，請先新增別的成語再刪除。
dictionary-one-at-a-time = 一次只能刪除一個成語，後面不要加其他內容。
dictionary-nothing-to-fix = 請在「{ $word }」後面寫上拼音或釋義，也可以都寫。
dictionary-full = 已修改 { $count } 個成語，達到上限。大量成語請寫進 answers_file。
dictionary-stop-word = 這是結束遊戲的指令，不能當作成語。
dictionary-length = 成語要有四個字，你寫了 { $count } 個。
dictionary-not-chinese = 成語請只用漢字，和後面的內容用空格隔開。
dictionary-no-reading = 我不知道「{ $character }」怎麼讀。
dictionary-syllable-count = 拼音要有四個音節，例如 yi1 xin1 yi1 yi4 或 yī xīn yī yì。
dictionary-syllable = 「{ $character }」不讀 { $syllable }，它的讀音有：{ $known }。請連聲調一起寫。
