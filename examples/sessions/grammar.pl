% An oracle for grammar.hyp.
sentence --> noun_phrase, verb_phrase.

noun_phrase --> [ann].
noun_phrase --> determiner, nominal.

nominal --> [cat].
nominal --> [dog].
nominal --> [old], nominal.

verb_phrase --> [sleeps].
verb_phrase --> [sees], noun_phrase.
verb_phrase --> [says], sentence.

determiner --> [the].
determiner --> [a].
