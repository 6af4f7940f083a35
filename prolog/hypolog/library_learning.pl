:- module(hypolog_library_learning,
          [ learn/3,                    % +Module, -Program, +Options
            show_learned/1,             % +Module
            task_session/2              % +Module, +Options
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, append/3, max_member/2, member/2, select/3]).
:- autoload(library(listing), [portray_clause/1]).
:- use_module(library(option), [option/3]).
:- use_module(library_coverage).
:- use_module(library_task).
:- use_module(toplevel_link).
:- autoload(ordering, [running_order/4]).
:- autoload(sample, [forget_sample/1, new_sample/3]).
:- autoload(search, [search_clauses/5]).
:- autoload(session, [session/2]).
:- autoload(toplevel_learning, [parent_learn/4]).
:- autoload(verification, [body_clause/4]).

/** <module> Learning at the toplevel

`hypolog repl` has the whole learner. Without it, the same search finds clauses of
growing size, and they are picked greedily: the program need not be the smallest,
and is never recursive.
*/

%!  learn(+Module, -Program, +Options) is det.
%
%   See learn/2 in library(hypolog).

learn(Module, Program, Options) :-
    (   parent_knows(learner)
    ->  parent_learn(Module, Options, Program, _)
    ;   greedy_program(Module, Options, Program),
        coverage(Module, Program, [tp(_), fn(Missed), tn(_), fp(Wrong)], Options),
        ( Missed + Wrong > 0 -> print_message(warning, hypolog(misfit(Missed, Wrong))) ; true )
    ).

%!  show_learned(+Module) is det.

show_learned(Module) :-
    (   parent_knows(learner)
    ->  parent_learn(Module, [], _, Text),
        write(Text)
    ;   greedy_program(Module, [], Program),
        forall(member(Clause, Program), portray_clause(Clause)),
        coverage(Module, Program, [tp(TP), fn(FN), tn(TN), fp(FP)], []),
        Positives is TP + FN,
        Negatives is TN + FP,
        format('% It covers ~D of ~D positives and ~D of ~D negatives. A smaller program may exist.~n',
               [TP, Positives, FP, Negatives])
    ).

%!  task_session(+Module, +Options) is det.
%
%   A session for the targets of Module's examples, which are its first facts.

task_session(Module, Options) :-
    task_examples(Module, Options, Positives, Negatives),
    append(Positives, Negatives, Examples),
    task_targets(Examples, Options, Targets),
    task_relations(Module, Targets, Options, Relations),
    findall(Fact, ( member(Fact, Positives) ; member(Atom, Negatives), Fact = not(Atom) ), Facts),
    append(Options, [facts(Facts), body(Relations)], Settings),
    session(Module:Targets, Settings).

greedy_program(Module, Options, Program) :-
    task_examples(Module, Options, Positives, _),
    task_targets(Positives, Options, Targets),
    maplist(target_program(Module, Targets, Options), Targets, Programs),
    append(Programs, Program).

target_program(Module, Targets, Given, Target, Clauses) :-
    task_relations(Module, Targets, Given, Relations),
    Options = [target(Target), body(Relations)|Given],
    task_examples(Module, Options, Positives, Negatives),
    task_language(Module, Target, Positives-Negatives, Options, 6-6, Language),
    append(Positives, Negatives, Examples),
    length(Positives, Count),
    length(Examples, All),
    Wanted is (1 << Count) - 1,
    Shunned is (1 << All) - 1 - Wanted,
    option(max_work(Work), Options, 1 000 000),
    setup_call_cleanup(new_sample(Module, Examples, Sample),
                       deepen(2, search(Language, Sample, Wanted, Shunned), Work, [], Chosen),
                       forget_sample(Sample)),
    findall(Clause,
            ( member(clause(Body, _, _), Chosen),
              running_order(Language, Module, Body, Ordered),
              body_clause(Module, Target, Ordered, Clause)
            ),
            Clauses).

%   Longer clauses are sought while one of them could make the program smaller. Once it
%   fits, that is worth only a little work.
deepen(Size, Search, Work, Pool0, Chosen) :-
    Search = search(Language, Sample, Wanted, Shunned),
    findall(Cost-Cover, member(clause(_, Cost, Cover), Pool0), Known),
    trie_new(Found),
    Options = [positives(Wanted), negatives(Shunned), known(Known), max_size(Size), max_rows(100 000), max_work(Work)],
    search_clauses(Language, Sample, Options, keep(Found, Work), report(_, Spent, Limits, _)),
    findall(Clause, trie_gen(Found, Clause), New),
    append(New, Pool0, Pool),
    pick(Pool, Wanted, Picked, Uncovered),
    without_spares(Picked, Wanted, Best),
    foldl(add_size, Best, 0, Total),
    Next is Size + 1,
    (   memberchk(size, Limits),
        Spent < Work,
        ( Uncovered =\= 0 ; Next < Total )
    ->  ( Uncovered =:= 0 -> Left is min(Work - Spent, 100 000) ; Left is Work - Spent ),
        deepen(Next, Search, Left, Pool, Chosen)
    ;   Chosen = Best
    ).

keep(Found, Work, Clause, _, Work) :-
    trie_insert(Found, Clause).

add_size(clause(Body, _, _), Size0, Size) :-
    length([head|Body], Own),
    Size is Size0 + Own.

%   The clause that covers the most for its cost comes first.
pick(Pool, Wanted, Picked, Uncovered) :-
    findall(Worth-Clause,
            ( member(Clause, Pool),
              Clause = clause(_, Cost, Cover),
              Worth is popcount(Cover /\ Wanted) / float(Cost),
              Worth > 0
            ),
            Ranked),
    (   max_member(_-Best, Ranked)
    ->  arg(3, Best, Covered),
        Rest is Wanted /\ \Covered,
        Picked = [Best|More],
        pick(Pool, Rest, More, Uncovered)
    ;   Picked = [],
        Uncovered = Wanted
    ).

without_spares(Clauses, Wanted, Needed) :-
    (   select(clause(_, _, Own), Clauses, Others),
        foldl(add_cover, Others, 0, Covered),
        Own /\ Wanted /\ \Covered =:= 0
    ->  without_spares(Others, Wanted, Needed)
    ;   Needed = Clauses
    ).

add_cover(clause(_, _, Cover), Covered0, Covered) :-
    Covered is Covered0 \/ Cover.

:- multifile prolog:message//1.

prolog:message(hypolog(misfit(Missed, Wrong))) -->
    [ 'The best program found misses ~D of the positives and covers ~D of the negatives.'-[Missed, Wrong] ].
