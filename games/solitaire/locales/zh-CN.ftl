title = 纸牌接龙
rules =
    把 52 张牌按花色从 A 到 K 收进 0-3 号牌堆。
    5-11 号这七列从大到小依次接牌：宽松规则不限花色，经典规则须红黑相间。空列可以放 K。
    点“翻牌”，从牌库翻一张牌到 4 号牌堆。
    /move 7h 为 ♥7 找位置；/move 5 8 从 5 号移到 8 号；/move 6 2 9 移动 6 号的第 2 张（最外面一张是第 0 张）和压在它上面的牌。
    每一局都有解，每种走法都有按钮。“下一张”直接翻到能出的牌，“撤销”退回一步，“提示”标出能赢的走法。
    /solitaire 后面可以写：经典、翻三张、每日，或牌局编号。
cmd-solitaire = 开一局纸牌接龙，或重新显示你的牌局
cmd-solitaire-name = 纸牌接龙
cmd-solitaire-deal = 宽松或经典；翻一张或翻三张；牌局编号
cmd-solitaire-deal-name = 牌局
cmd-solitaire-deal-relaxed-draw1 = 宽松，翻一张
cmd-solitaire-deal-relaxed-draw3 = 宽松，翻三张
cmd-solitaire-deal-classic-draw1 = 经典，翻一张
cmd-solitaire-deal-classic-draw3 = 经典，翻三张
cmd-solitaire-deal-daily = 每日一题
cmd-solitaire-daily = 每日一题，所有人玩同一副牌
cmd-solitaire-daily-name = 每日
cmd-hint = 获取提示
cmd-hint-name = 提示
tries = 步数
option-rules = 规则
option-rules-about = 宽松规则接牌不限花色，经典规则须红黑相间。
option-draw = 每次翻牌
option-draw-about = 点一次“翻牌”翻出几张。
option-draw-1 = 一张
option-draw-3 = 三张
cmd-move = 纸牌接龙：移动牌
cmd-move-name = 移动
cmd-move-cards = 一张牌（7h）、两个牌堆（5 8），或“起点 N 终点”（4 0 10）
cmd-move-cards-name = 牌
cmd-flip = 纸牌接龙：从牌库翻牌
cmd-flip-name = 翻牌
cmd-next = 纸牌接龙：翻到下一张能出的牌
cmd-next-name = 下一张
cmd-undo = 纸牌接龙：退回一步
cmd-undo-name = 撤销
cmd-finish = 纸牌接龙：稳赢时自动收完剩下的牌
cmd-finish-name = 自动完成
cmd-restart = 纸牌接龙：放弃这一局，重新发牌
cmd-restart-name = 换一局
cmd-restart-yes = 直接执行，不再询问
cmd-restart-yes-name = 确定
cmd-replay = 纸牌接龙：同一副牌从头再来
cmd-replay-name = 重来本局
cmd-replay-yes = 直接执行，不再询问
cmd-replay-yes-name = 确定

## The board

heading = { $name } 的纸牌接龙
deal = 牌局编号 { $number }
daily = 每日一题 { $date }（昨天的牌局编号是 { $number }）
reveal = 发送 /solitaire{ $words } 可以再玩这副牌
share-heading = { title } { $date } · { $actions }
draw-three = 翻三张
actions = { $actions } 次操作
how-to-move = 点下面的走法，或点“下一张”翻到能出的牌。
how-to-rank = 操作越少排名越高，撤销的也算。用了“提示”或“重来本局”就不参与排名。
hint-line = 一直点有标记的按钮就能赢，还需 { $count } 次。
hint-line-ranked =
    跟着 👉 点就能赢，还需 { $count } 次。{ $left ->
        [0] 再跟着点就不参与排名了。
       *[other] 想参与排名，最多还能跟着点 { $left } 次。
    }
hint-unknown = 暂时没算出解法，但不一定无解。可以继续走，或者撤销。
lost = 这样走已经无法获胜了，可以撤销。
lost-deal = 这一局无法获胜。点“换一局”可以换一副有解的牌。
unranked = 这次获胜计入 /stats，但不上排行榜。
result-hinted = 共 { $moves }，用时 { $time }，用了提示
option-rules-relaxed = 宽松
option-rules-classic = 经典
moves = { $moves } 步
status = { $rules } · { $moves }
counts = 牌库 { $stock } 张 · { $status }
moved = 已把 { $card } 从 { $from } 号移到 { $to } 号。
you-win = 你赢了
won = 🎉 你赢了！{ $result }
result = 共 { $moves }，用时 { $time }
ended = 牌局已结束 · { $status }
minutes = { $large } 分 { $small } 秒
hours = { $large } 小时 { $small } 分
days = { $large } 天 { $small } 小时

## Buttons and questions

flip = 翻牌
next = 下一张
undo = 撤销
hint = 提示
finish = 自动完成
replay = 重来本局
more = 更多 ›
page = 第 { $page } 页，共 { $pages } 页
restarted = 已重新发牌
replayed = 已回到开头
ask-replay = 要用同一副牌从头再来吗？点下面的按钮，或发送“/replay 确定”。
ask-replay-daily = 要用同一副牌从头再来吗？重来后不参与排名。点下面的按钮，或发送“/replay 确定”。
confirm-replay = 确定重来
restart = 换一局
keep-playing = 继续玩
ask-restart = 要放弃这一局，重新发牌吗？这一局会算输。点下面的按钮，或发送“/restart 确定”。
confirm-restart = 确定换一局
ask-stop = 要结束这一局吗？这一局会算输。点下面的按钮，或发送“/stop 确定”。
confirm-stop = 结束牌局
ask-place = 把 { $card } 移到哪里？
home = 收牌
gap = 空列

## Refusals

usage = /move 7h 为 ♥7 找位置；/move 5 8 从 5 号牌堆移到 8 号；/move 起点 N 终点 移动第 N 张（最外面一张是第 0 张），如 /move 4 0 10。
not-a-card = “{ $word }”不是一张牌。请写出点数和花色，如 7h、黑桃Q 或 ♦10。
not-a-pile = 没有“{ $word }”号牌堆，编号是 0 到 11。
not-a-depth = 牌堆里没有第“{ $word }”张。N 从最外面一张数起，从 0 开始。
same-pile = 起点和终点是同一个牌堆，请换一个。
onto-waste = 4 号牌堆只放翻出来的牌。
empty-pile = { $pile } 号牌堆是空的。
top-only = { $pile } 号牌堆只能移动最上面一张，N 必须是 0。
face-down = { $pile } 号牌堆的那张牌还没翻开。
past-the-end = { $pile } 号牌堆只有 { $cards } 张牌，N 从 0 数起。
out-of-reach = { $card } 还没翻开，或被压住了。
wrong-suit = { $card } 要收进 { $pile } 号牌堆。
not-next = { $card } 还不能收，下一张是 { $next }。
run-home = 一次只能收一张，请先移开 { $card } 上面的牌。
not-king = 空列要放 { $rank }，不能放 { $card }。
king-on-card = { $card } 只能放到空列。
wrong-rank = { $card } 要接在 { $rank } 上。
wrong-color = { $card } 要接在另一种颜色上：{ $one } 或 { $other }。
none-fits = { $from } 号牌堆里没有能接到 { $to } 号的明牌。
no-place = { $card } 暂时无处可放。
nothing-to-flip = 没有牌可以翻了。
nothing-next = 牌库里没有别的牌能出了。
not-certain = 还不能自动完成。
nothing-to-undo = 没有可以撤销的操作。
bad-deal = 牌局编号是 0 到 { $most } 之间的整数。
bad-wish = /solitaire 后面可以写“每日”，或各选一项：宽松或经典；翻一张或翻三张；牌局编号。
daily-is-fixed = 每日一题人人相同，请单独发送 /solitaire 每日。
