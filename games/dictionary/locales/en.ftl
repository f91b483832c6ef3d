cmd-idiom = Look an idiom up, or change the dictionary
cmd-idiom-name = idiom
cmd-idiom-show = Show an idiom's reading and meaning
cmd-idiom-show-name = show
cmd-idiom-show-idiom = An idiom, its pinyin, or a word of its meaning
cmd-idiom-show-idiom-name = idiom
cmd-idiom-add = Make an idiom an answer, or bring a removed one back (bot admins)
cmd-idiom-add-name = add
cmd-idiom-add-idiom = The idiom, then its pinyin and its meaning if you like
cmd-idiom-add-idiom-name = idiom
cmd-idiom-remove = Take an idiom out of the dictionary (bot admins)
cmd-idiom-remove-name = remove
cmd-idiom-remove-idiom = Four Chinese characters
cmd-idiom-remove-idiom-name = idiom
cmd-idiom-fix = Correct an idiom's reading or meaning (bot admins)
cmd-idiom-fix-name = fix
cmd-idiom-fix-idiom = The idiom, then its pinyin, its meaning or both
cmd-idiom-fix-idiom-name = idiom
cmd-idiom-changes = List the idioms that were changed from chat (bot admins)
cmd-idiom-changes-name = changes
cmd-idiom-changes-page = The number of a page
cmd-idiom-changes-page-name = page

dictionary-usage =
    Look an idiom up by its characters, its pinyin or a word of its meaning:
    /idiom 一心一意
    /idiom yi xin yi yi
    /idiom patience

    Bot admins can change the dictionary. Pinyin and meaning are each optional:
    /idiom add 茶香四溢 cha2 xiang1 si4 yi4 The scent of tea fills the air
    /idiom fix 茶香四溢 chá xiāng sì yì
    /idiom remove 茶香四溢
    /idiom changes

dictionary-every-level = It can be the answer at every level.
dictionary-levels =
    { $count ->
        [one] It can be the answer at the { $levels } level.
       *[other] It can be the answer at these levels: { $levels }.
    }
dictionary-guess-only = It can be guessed, but is never the answer.
dictionary-more = There are more. Add a word to narrow the search.

dictionary-added = Added, as an answer at every level:
dictionary-restored = Back in the dictionary:
dictionary-fixed = Corrected:
dictionary-removed = { $word } is removed. To bring it back: /idiom add { $word }
dictionary-check-reading = I read it character by character. If that is wrong, send /idiom fix { $word } with the right pinyin.
dictionary-changes = Changed idioms: { $count } · page { $page } of { $pages }
dictionary-no-changes = No idiom has been changed from chat.
dictionary-note-added = added
dictionary-note-removed = removed
dictionary-note-reading = own reading
dictionary-note-meaning = own meaning

## Refusals

dictionary-unknown = { $word } is not in the dictionary. A bot admin can add it: /idiom add { $word }
dictionary-no-match = No idiom matches that. Try all four syllables, as in /idiom yi xin yi yi, or one word of a meaning.
dictionary-long-search = A search can have up to { $count } characters.
dictionary-no-such-page = Give a page from 1 to { $pages }.
dictionary-was-removed = { $word } was removed. A bot admin can bring it back: /idiom add { $word }
dictionary-already = { $word } is already an answer. To change its reading or meaning, use /idiom fix.
dictionary-last = { $word } is the last answer at its level. Add another before you remove it.
dictionary-one-at-a-time = Remove one idiom at a time, with nothing after it.
dictionary-nothing-to-fix = After { $word }, give its pinyin, its meaning or both.
dictionary-full = { $count } idioms have been changed, which is the limit. Keep long lists in answers_file.
dictionary-stop-word = Those words stop a game, so they cannot be an idiom.
dictionary-length = An idiom has four characters, and that has { $count }.
dictionary-not-chinese = Write the idiom in Chinese characters, with a space before anything else.
dictionary-no-reading = I don't know how { $character } is read.
dictionary-syllable-count = A reading has four syllables, as in yi1 xin1 yi1 yi4 or yī xīn yī yì.
dictionary-syllable = { $character } is not read “{ $syllable }”. It can be read { $known }. Give the tone too.
