:- module(hypolog_changes,
          [ change/5,                   % +Reach, +Predicate, +Bench, -Suspicion, -Change
            changed/3                   % +Change, +Entries, -Terms
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, nth1/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- autoload(library(terms), [term_size/2]).
:- use_module(clause_edits).
:- use_module(clause_forms).
:- use_module(effects).
:- use_module(repair_checks).
:- use_module(runs).
:- autoload(covering, [covering_clause/7]).
:- autoload(knowledge, [learn_answer/3, new_knowledge/1]).

/** <module> The changes to a predicate that a repair tries

A change is one of

    replace(Entry, Term, Names)   remove(Entry)   move(Entry, Before)   add(Term, Names, Before)

with the entries of listings.pl. Before is the entry that is to follow, or `end`.
*/

%!  change(+Reach, +Predicate, +Bench, -Suspicion, -Change) is nondet.
%
%   Reach is as in clause_edits.pl. A new fact has reach 2, an edited copy of a clause
%   reach 3, and a rule from the refinement search of a session reach 4.
%   Predicate and Bench are those of repair.pl. Suspicion is the rank of the changed
%   clause among the suspects, or `other`.

change(1, predicate(_, Entries, Edited), _, Suspicion, Change) :-
    member(Suspicion-Position, Edited),
    nth1(Position, Entries, Entry, Others),
    (   Change = remove(Entry)
    ;   place(Others, Before),
        Change = move(Entry, Before)
    ).
change(2, predicate(Head, Entries, _), Bench, other, add(Term, [], Before)) :-
    limit(4, wanted_answer(Head, Bench, Answer)),
    generalised_fact(Answer, Fact),
    (   memberchk(entry(_, (_ --> _), _, _), Entries)
    ->  terminal_rule(Fact, Term)
    ;   ( Term = Fact ; has_cut(Entries), Term = (Fact :- !) )
    ),
    place(Entries, Before).
change(3, predicate(_, Entries, Edited), Bench, other, add(Term, Names, Before)) :-
    edited_copy(1, Entries, Edited, Bench, _, _, Term, Names),
    place(Entries, Before).
change(4, predicate(Head, Entries, _), Bench, other, add(Term, [], Before)) :-
    \+ memberchk(entry(rest, _, _, _), Entries),
    once(( wanted_answer(Head, Bench, Answer), ground(Answer) )),
    covering_rule(Answer, Bench, Term),
    place(Entries, Before).
change(Reach, predicate(_, Entries, Edited), Bench, Suspicion, replace(Entry, Term, Names)) :-
    edited_copy(Reach, Entries, Edited, Bench, Suspicion, Entry, Term, Names).

edited_copy(Reach, Entries, Edited, Bench, Suspicion, Entry, Term, Names) :-
    get_dict(vocabulary, Bench, Vocabulary),
    member(Suspicion-Position, Edited),
    nth1(Position, Entries, Entry),
    Entry = entry(_, Written, WrittenNames, _),
    copy_term(Written-WrittenNames, Old-Names),
    edited(Reach, Vocabulary, Old, Term).

%   The right answers that the program does not give, smallest first.
wanted_answer(Head, Bench, Answer) :-
    bench{unmet: Checks, module: Module} :< Bench,
    findall(Size-Right,
            ( member(Check, Checks),
              Check = check(Call, _, Inferences),
              subsumes_term(Head, Call),
              run(Module:Call, limits(Inferences, 100), Given, Ending),
              expected_answer(Check, Right),
              \+ ( Ending == end, among(Right, Given) ),
              size(Right, Size)
            ),
            Sized),
    sort(Sized, Sorted),
    member(_-Answer, Sorted).

size(Atom, Cells-Magnitude) :-
    term_size(Atom, Cells),
    aggregate_all(sum(abs(Number)), ( compound(Atom), arg(_, Atom, Number), number(Number) ), Magnitude).

terminal_rule(Fact, (Head --> Words)) :-
    Fact =.. Parts,
    append(Start, [List, Rest], Parts),
    var(Rest),
    words_before(List, Rest, Words),
    Head =.. Start.

words_before(List, Rest, Words) :-
    (   List == Rest
    ->  Words = []
    ;   nonvar(List),
        List = [Word|More],
        Words = [Word|Others],
        words_before(More, Rest, Others)
    ).

%   The search of a session, told what the checks say. A person is not asked again.
covering_rule(Answer, Bench, Rule) :-
    bench{checks: Checks, module: Module, oracle: Oracle, vocabulary: Vocabulary} :< Bench,
    functor(Answer, Name, Arity),
    new_knowledge(Knowledge),
    forall(( member(check(Call, gives(Answers), _), Checks), functor(Call, Name, Arity) ),
           learn_answer(Knowledge, Call, instances(Answers, all))),
    get_dict(relations, Vocabulary, Relations),
    exclude(unfit_for_body(Module, Name/Arity), Relations, Helpers),
    ( Body = [] ; Helpers = [_|_], Body = Helpers ),
    ( Oracle = program(_) -> Asked = Oracle ; Asked = closure(hypolog_changes:does_not_know) ),
    covering_rules(5, cover(Module, Name/Arity, Asked, Knowledge, Answer, Body), [], Rule).

covering_rules(Count, Cover, Earlier, Rule) :-
    Count > 0,
    Cover = cover(Module, Target, Oracle, Knowledge, Answer, Body),
    Options = [body(Body), except(Earlier), max_work(500 000)],
    Search = covering_clause(Module, [Target], Oracle, Knowledge, Answer, Options, Found),
    with_spare_stack(8 000 000, apart(Search, 1 000 000, true)),
    (   Rule = Found
    ;   Left is Count - 1,
        covering_rules(Left, Cover, [Found|Earlier], Rule)
    ).

%   What calls the target shares its fault.
unfit_for_body(Module, Name/Arity, Other/Count) :-
    (   memberchk(Other/Count, [(is)/2, (=)/2])
    ->  true
    ;   functor(Caller, Other, Count),
        functor(Target, Name, Arity),
        once(reached_goal(Module:Caller, Module:Target))
    ).

:- public does_not_know/2.

does_not_know(_, unknown).

%   Without cuts, the order of clauses matters only for whether a run ends.
place(Entries, Before) :-
    (   has_cut(Entries)
    ->  ( limit(30, member(Before, Entries)) ; Before = end )
    ;   Entries = [First|_],
        First \= entry(rest, _, _, _)
    ->  ( arg(2, First, (_ :- _)) -> member(Before, [First, end]) ; Before = end )
    ;   Before = end
    ).

has_cut(Entries) :-
    member(entry(_, Term, _, _), Entries),
    clause_parts(Term, _, _, Goals),
    member(Goal, Goals),
    Goal == !,
    !.

%!  changed(+Change, +Entries, -Terms) is det.
%
%   Terms are the clauses of Entries after Change, which may be `none`.

changed(Change, Entries, Terms) :-
    findall(Term,
            (   ( member(Entry, Entries) ; Entry = end ),
                (   inserted_before(Change, Before, Term),
                    same_entry(Before, Entry)
                ;   Entry = entry(_, Old, _, _),
                    (   ( Change = remove(Gone) ; Change = move(Gone, _) ; Change = replace(Gone, _, _) ),
                        same_entry(Gone, Entry)
                    ->  Change = replace(_, Term, _)
                    ;   Term = Old
                    )
                )
            ),
            Terms).

inserted_before(add(Term, _, Before), Before, Term).
inserted_before(move(entry(_, Term, _, _), Before), Before, Term).

same_entry(end, end).
same_entry(entry(Clause, _, _, _), entry(Clause, _, _, _)).
