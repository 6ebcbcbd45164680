"""Respellings, learned from the corpus itself, so that the spellings of a word are counted as one word.

`reading` takes the forms of each text from the counts. `learning` finds the rules, `matching` pairs old forms with new
ones, `mending` says which word and features their tokens get, and `refiling` moves the counts there. `reforms` and
`alternations` report the changes themselves. `respell` runs it all.
"""
