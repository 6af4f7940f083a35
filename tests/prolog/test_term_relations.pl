:- use_module(library(plunit)).
:- use_module(library(hypolog/bindings)).
:- use_module(library(hypolog/language)).
:- use_module(library(hypolog/refinement)).
:- use_module(library(hypolog/sample)).
:- use_module(library(hypolog/term_relations)).

:- begin_tests(term_relations).

flat(Meanings, Body) :-
    findall(lit(Name, Variables),
            ( member(Meaning-Variables, Meanings),
              ( term_relation_name(Meaning, Name) -> true ; Name = Meaning )
            ),
            Body).

descendant(_, Draft, Draft).
descendant(Language, Draft, Descendant) :-
    refinements(Language, Draft, Children),
    member(Child, Children),
    descendant(Language, Child, Descendant).

test(folds_append, Clauses =@= [app([], L, L), (app([H|T], M, [H|R]) :- app(T, M, R))]) :-
    flat([term([])-[0], same-[1, 2]], Base),
    flat([term('[|]')-[0, 3, 4], app-[4, 1, 5], built('[|]')-[2, 3, 5]], Step),
    maplist(folded_clause(app/3), [Base, Step], Clauses).

test(names_keep_constants_apart, Meanings == [term([]), term('[]'), term(0), term('0'), term("0"), term('a b')]) :-
    findall(Meaning, ( member(Constant, [[], '[]', 0, '0', "0", 'a b']),
                       term_relation_name(term(Constant), Name),
                       term_relation(Name, Meaning) ),
            Meanings).

test(depth, Depths == [0, 1, 2]) :-
    findall(Depth, ( member(Meanings, [[term(0)-[0]], [term(s)-[0, 1]], [term(s)-[0, 1], term(s)-[1, 2]]]),
                     flat(Meanings, Body),
                     term_depth(Body, Depth) ),
            Depths).

test(no_cyclic_terms, fail) :-
    flat([term(s)-[0, 1], term(s)-[1, 0]], Body),
    folded_clause(p/1, Body, _).

test(redundant) :-
    flat([term(s)-[0, 1], term(s)-[0, 2]], Twice),
    flat([term(s)-[0, 2], same-[0, 1]], Fine),
    redundant_terms(1, Twice),
    \+ redundant_terms(2, Fine).

test(types_join_through_terms) :-
    term_relations([relation(mem, [inferred(1, ''), inferred(2, '')], any)], [mem(a, [b, a])],
                   [relation(mem, [Item, List], any)], Relations),
    Item \== List,
    memberchk(relation(_, [List, Item, List], _, _), Relations),
    memberchk(relation(_, [List], _, _), Relations).

test(no_terms_no_relations, Relations == []) :-
    term_relations([relation(p, [any], any)], [p(a), p(1)], _, Relations).

test(flat_and_folded_cover_alike) :-
    Examples = [app([], [a], [a]), app([a], [], [a]), app([a, b], [c], [a, b, c]), app([], [], [b])],
    term_relations([relation(app, [_, _, _], any)], Examples, [Head], Relations),
    define_term_relations(flat_terms, Relations),
    new_language(Head, Relations, [max_body(2)], Language),
    new_sample(flat_terms, Examples, Sample),
    empty_draft(Language, Top),
    findall(Clause-Cover, ( descendant(Language, Top, Draft),
                            draft_body(Draft, Body),
                            body_cover(Sample, 3, Body, Cover),
                            Cover > 0,
                            ( folded_clause(app/3, Body, Clause) -> true ; Clause = none ) ),
            Found),
    once(( member(Base-_, Found), Base =@= app([], L, L) )),
    forall(member(Clause-Cover, Found),
           aggregate_all(sum(1 << I), ( nth0(I, Examples, Example), subsumes_term(Clause, Example) ), Cover)).

:- end_tests(term_relations).
