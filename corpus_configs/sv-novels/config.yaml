# Swedish novels of 1800-1940 from Litteraturbanken (Stymne, Håkansson, Östman and Svedjedal, CC BY 4.0).
# Copy the files in data/parsed of https://github.com/UppsalaNLP/UU_SwedishNovels_1800-1940 to source/.
metadata:
  id: sv-novels
  name: {eng: Swedish novels 1800–1940}
  language: swe
import:
  importer: sparv_gramprof:conllu
export:
  default: [sparv_gramprof:all]
sparv_gramprof:
  # Files are named like LB_AgrellA_EnLappbok_1919_etext.conllu. The last year in the name is the date.
  path_pattern: 'LB_(?P<author>[^_]+)_.*_(?P<date>\d{4})_'
  periods: decade
  # Many authors wrote several works. To rule out that a change is only one author's habit:
  # unit: author
  # docs/studies.md works through these.
  variables:
    negation:
      variants: {inte: inte, older: [icke, ej]}
    because:
      variants: {på grund av: [på grund av, på grund af]}
    plural verbs:
      variants:
        singular: 's:[word="vi|de"%c & deprel="nsubj"] "är|var|gick|kom|fick|såg|stod|satt|tog"'
        plural: 's:[word="vi|de"%c & deprel="nsubj"] "äro|voro|gingo|kommo|fingo|sågo|stodo|sutto|togo"'
      by: s.word
    omitted ha:
      context: >-
        pattern { V [VerbForm=Sup]; * -[acl:relcl|advcl|ccomp]-> V; V -[1=nsubj]-> * }
        without { V -[1=aux]-> A; A [lemma<>ha|hava|hafva] }
      variants:
        omitted: 'without { V -[1=aux]-> * }'
        kept: 'with { V -[1=aux]-> * }'
    passive:
      variants:
        s: 'pattern { V [upos=VERB, Voice=Pass, form=/.*s/i]; V -[nsubj:pass]-> * }'
        bli: 'pattern { V [VerbForm=Part]; V -[aux:pass]-> A; A [form=/bl(i|ir|e(f|v)o?|i(f|v|fv)(a|er|it))/i] }'
