title = 接龙
rules =
    把 52 张牌按花色从 A 到 K 收进 0-3 号牌堆。
    5-11 号列从大到小依次接牌：宽松规则不限花色，经典规则须红黑相间。空列可以放 K。
    按“翻牌”把一张库存牌翻到 4 号牌堆。
    /move 7h 为 ♥7 找位置；/move 5 8 从 5 号移到 8 号；/move 6 2 9 移动 6 号的第 2 张（最外面一张是第 0 张）和压在它上面的牌。
cmd-solitaire = 开一局接龙，或重新显示你的牌局
cmd-move = 在接龙中移动纸牌
cmd-move-cards = 一张牌（7h）、两个牌堆（5 8），或“起点 N 终点”（4 0 10）

## The board

heading = { $name } 的接龙
relaxed = 宽松
classic = 经典
moves = { $moves } 步
status = { $rules } · { $moves }
counts = 库存 { $stock } 张 · { $status }
how-to-move = 按牌移动：/move 7h，按牌堆移动：/move 5 8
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
restart = 重玩
new-game = 再来一局
keep-playing = 继续玩
ask-restart = 放弃这一局，重新发牌吗？
confirm-restart = 确定重玩
ask-stop = 结束这一局吗？结束后无法继续。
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
