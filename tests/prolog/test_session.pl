:- use_module(library(plunit)).
:- use_module(library(hypolog/covering)).
:- use_module(library(hypolog/goal_refinement)).
:- use_module(library(hypolog/knowledge)).
:- use_module(library(hypolog/language)).
:- use_module(library(hypolog/refinement)).
:- use_module(library(hypolog/session)).
:- use_module(library(hypolog/term_relations)).

:- begin_tests(session).

never_asked(Goal, _) :-
    throw(asked(Goal)).

%   The clauses that the search reaches for Goal, at costs up to Most.
reached(Module, Body, Goal, Most, Forms) :-
    functor(Goal, Name, Arity),
    length(Modes, Arity),
    maplist(=(in), Modes),
    new_knowledge(Knowledge),
    learn_answer(Knowledge, Goal, true),
    new_search(Module, [signature(Name, Arity, any, Modes)], closure(never_asked), Knowledge, [body(Body)], Plain),
    hypolog_covering:aimed_at(Goal, Plain, Aimed),
    put_dict(_{callable: [], constructors: []}, Aimed, Search),
    findall(Form, ( between(0, Most, Cost), covering_refinement(Search, Cost, guess, Clause, _), form(Clause, Form) ), Found),
    msort(Found, Forms).

form(Head-Goals, Form) :-
    findall(Head-Order, ( permutation(Goals, Order), numbervars(Head-Order, 0, _) ), Forms),
    min_member(Form, Forms).

%   Shapiro's steps on an atom, with no care for repetition.
specialisation(Atom, Goal, Atom) :-
    subsumes_term(Atom, Goal).
specialisation(Atom, Goal, Special) :-
    subsumes_term(Atom, Goal),
    term_variables(Atom, Variables),
    append(_, [Variable|Later], Variables),
    ( member(Variable, Later) ; member(Variable, [0, s(_)]) ),
    specialisation(Atom, Goal, Special).

numeral(0, 0).
numeral(Number, s(Less)) :-
    Number > 0,
    Next is Number - 1,
    numeral(Next, Less).

test(each_generalisation_of_an_atom_once, forall(member(Numbers, [[1, 0, 1], [1, 1, 1], [2, 1], [2, 2], [0, 1, 2]]))) :-
    once(maplist(numeral, Numbers, Arguments)),
    Goal =.. [p|Arguments],
    reached(user, [], Goal, 10, Forms),
    functor(Goal, p, Arity),
    functor(Top, p, Arity),
    setof(Form, Atom^Top^( specialisation(Top, Goal, Atom), form(Atom-[], Form) ), Expected),
    assertion(Forms == Expected).

descendant(_, Draft, Draft).
descendant(Language, Draft, Descendant) :-
    refinements(Language, Draft, Children),
    member(Child, Children),
    descendant(Language, Child, Descendant).

test(the_clauses_of_learn_that_cover_the_goal, forall(between(1, 4, Seed))) :-
    set_random(seed(Seed)),
    retractall(graph:edge(_, _)),
    forall(between(1, 7, _), ( random_member(A, [a, b, c, d]), random_member(B, [a, b, c, d]), assertz(graph:edge(A, B)) )),
    once(graph:edge(Start, _)),
    reached(graph, [edge/2], p(Start), 3, Forms),
    new_language(relation(p, [any], any), [relation(edge, [any, any], any, table)], [max_body(3)], Language),
    empty_draft(Language, Top),
    findall(Form, ( descendant(Language, Top, Draft),
                    draft_body(Draft, Body),
                    folded_clause(p/1, Body, Clause),
                    clause_goals(Clause, Head-Goals),
                    \+ \+ ( Head = p(Start), maplist([Goal]>>call(graph:Goal), Goals) ),
                    form(Head-Goals, Form) ),
            All),
    msort(All, Expected),
    assertion(Forms == Expected).

test(a_whole_list_of_instances_answers_later_questions, Answers == [true, false, instances([], all)]) :-
    new_knowledge(Knowledge),
    consult_oracle(Knowledge, program(lists), append(_, _, [a]), _),
    maplist(consult_oracle(Knowledge, closure(never_asked)),
            [append([], [a], [a]), append([a], [a], [a]), append([b], _, [a])], Answers),
    question_count(Knowledge, 1).

test(unattended_from_the_toplevel, Clauses =@= [append([], A, A), (append([B|C], D, [B|E]) :- append(C, D, E))]) :-
    infer_program(append/3, [oracle(module(lists))], Clauses).

test(from_facts_alone, Clauses =@= [(grandparent(A, B) :- parent(A, C), parent(C, B))]) :-
    forall(member(Fact, [parent(ann, bob), parent(bob, cy), parent(cy, di)]), assertz(family:Fact)),
    Facts = [grandparent(ann, cy), not(grandparent(ann, bob)), not(grandparent(ann, di)), not(grandparent(bob, cy))],
    infer_program(family:(grandparent/2), [body([parent/2]), facts(Facts)], Clauses).

test(dialogue_at_the_toplevel, Clauses =@= [app([], A, A)]) :-
    stream_property(Keyboard, alias(user_input)),
    open_string("app([], [a], [a]).\napp([a\nnot app([a], [b], [b]).\n", Typed),
    setup_call_cleanup(set_stream(Typed, alias(user_input)),
                       with_output_to(string(Shown), session(app/3, [], Clauses)),
                       set_stream(Keyboard, alias(user_input))),
    once(sub_string(Shown, _, _, _, "- app(_, A, A).  % gives the false app([a], [b], [b])")).

:- end_tests(session).
