:- module(hypolog_repair,
          [ repair/3                    % +Finding, +Inquiry, -Outcome
          ]).
:- use_module(library(apply), [exclude/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, nth1/3]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(changes).
:- use_module(clause_edits).
:- use_module(effects).
:- use_module(listings).
:- use_module(proof_tree).
:- use_module(repair_checks).

/** <module> The smallest change that removes a fault

Changes are tried in order of reach (changes.pl) on a copy of the program. One
is kept if it passes the fault's own check and all that the program passed before
(repair_checks.pl). The search ends with the first round in which a change passes every
check.
*/

most_work(40 000 000).
%   An inference on a term that keeps growing can take any time.
most_seconds(10).
most_edited_clauses(30).

%!  repair(+Finding, +Inquiry, -Outcome) is det.
%
%   Finding is found(Symptom, Fault), from examine/3. Outcome is
%
%     - repair(Module:Change, Checks, Failing): of so many Checks, the changed
%       program still fails those on the calls Failing
%     - `none`
%     - unsafe(Indicator): the program may call this built-in, which reaches
%       outside Prolog, so no changed version of it was run

repair(Finding, Inquiry, Outcome) :-
    Finding = found(Symptom, Fault),
    arg(1, Symptom, Goal),
    suspects(Fault, Module:Head, Clauses, Others),
    (   goal_effect(Goal, outside, Indicator)
    ->  Outcome = unsafe(Indicator)
    ;   repair_checks(Finding, Inquiry, Module, Required, Further),
        findall(Own, ( reached_goal(Goal, Module:Own), program_goal(Module:Own, Module) ), Reached),
        workbench(Required, Inquiry, Module, [Head|Others], Clauses, Reached, Bench),
        in_temporary_module(Copy,
                            copy_program(Bench, Reached, Copy),
                            search(Bench, Copy, Required, Further, Outcome))
    ).

%   Clauses are under suspicion first, then the rest of the predicates of Head and Others.
suspects(wrong(Call, _, Clause, Premises, Doubts), Call, Clauses, Others) :-
    findall(Earlier, member(passed(Earlier, _), Premises), Passed),
    exclude(==(none), [Clause|Passed], Clauses),
    doubted(Doubts, Call, Others).
suspects(missing(Call, _, Doubts), Call, [], Others) :-
    doubted(Doubts, Call, Others).
suspects(error(Call, _, Clause, Callers), Call, Clauses, Others) :-
    findall(Caller, member(Caller-_, Callers), Above),
    exclude(==(none), [Clause|Above], Clauses),
    heads(Clauses, Call, Others).
suspects(loop(Site), Call, Clauses, Others) :-
    site{clause: Clause, suspects: Suspects, chain: [Call|_]} :< Site,
    exclude(==(none), [Clause|Suspects], Clauses),
    heads(Clauses, Call, Others).

doubted(Doubts, Module:_, Heads) :-
    findall(Head, ( member(Doubt, Doubts), ( Doubt = (Module:Head)-_ ; Doubt = Module:Head ) ), Heads).

heads(Clauses, Module:_, Heads) :-
    findall(Head, ( member(Clause, Clauses), clause(Module:Head, _, Clause) ), Heads).

%   A predicate is predicate(Head, Entries, Edited), with the entries to edit in order of suspicion.
workbench(Required, Inquiry, Module, Heads, Suspects, Reached, Bench) :-
    Bench = bench{module: Module, oracle: Oracle, predicates: Predicates, vocabulary: Vocabulary},
    get_dict(oracle, Inquiry, Oracle),
    findall(Name/Arity, ( member(Head, Heads), functor(Head, Name, Arity) ), Repeated),
    list_to_set(Repeated, Indicators),
    maplist(predicate(Module, Suspects), Indicators, Predicates),
    findall(Term,
            (   member(predicate(_, Entries, _), Predicates),
                member(entry(Clause, Term, _, _), Entries),
                Clause \== rest
            ;   known_head(Module, Reached, Head),
                limit(50, sample_clause(Module:Head, Term))
            ),
            Terms),
    findall(Answer, limit(5, expected_answer(Required, Answer)), Wanted),
    edit_vocabulary(Terms, Wanted, Vocabulary).

sample_clause(Module:Head, Term) :-
    (   predicate_property(Module:Head, number_of_rules(0))
    ->  clause(Module:Head, true),
        Term = Head
    ;   written_clauses(Module:Head, Entries),
        member(entry(_, Term, _, _), Entries)
    ).

%   The slip may be that a predicate is never called.
known_head(Module, Reached, Head) :-
    findall(Other,
            ( current_predicate(Name, Module:Other),
              \+ sub_atom(Name, 0, _, _, $),
              program_goal(Module:Other, Module),
              \+ memberchk(Other, Reached)
            ),
            Unsorted),
    msort(Unsorted, Others),
    limit(25, ( member(Head, Reached) ; member(Head, Others), \+ goal_effect(Module:Head, outside, _) )).

predicate(Module, Suspects, Name/Arity, predicate(Head, Entries, Edited)) :-
    functor(Head, Name, Arity),
    (   is_large_table(Module:Head)
    ->  findall(Entry,
                ( member(Suspect, Suspects), clause(Module:Head, _, Suspect), written_clause(Suspect, Entry) ),
                Own),
        copy_term(Head, Row),
        Rest = (Row :- clause(Module:Row, true, Stored), \+ memberchk(Stored, Suspects)),
        append(Own, [entry(rest, Rest, [], nowhere)], Entries)
    ;   written_clauses(Module:Head, Entries)
    ),
    findall(Rank-Position,
            ( nth1(Position, Entries, entry(Clause, _, _, _)),
              Clause \== rest,
              ( nth1(Rank, Suspects, Clause) -> true ; Rank = other )
            ),
            Ranked),
    msort(Ranked, Sorted),
    most_edited_clauses(Most),
    findall(Pair, limit(Most, member(Pair, Sorted)), Edited).

%   It is not copied. If it is to be changed, one entry stands for the rest of its facts.
is_large_table(Head) :-
    predicate_property(Head, number_of_rules(0)),
    predicate_property(Head, number_of_clauses(Count)),
    Count > 200.

copy_program(Bench, Reached, Copy) :-
    bench{module: Module, predicates: Predicates} :< Bench,
    set_module(Copy:base(Module)),
    forall(( member(Head, Reached), \+ is_large_table(Module:Head) ), copy_predicate(Module, Head, Copy)),
    forall(member(Predicate, Predicates), put_back(Predicate, Copy)).

put_back(predicate(Head, Entries, _), Copy) :-
    functor(Head, Name, Arity),
    dynamic(Copy:Name/Arity),
    changed(none, Entries, Terms),
    ignore(install(Copy, Head, Terms)).

copy_predicate(Module, Head, Copy) :-
    functor(Head, Name, Arity),
    catch(dynamic(Copy:Name/Arity), error(permission_error(_, _, _), _), redefine_system_predicate(Copy:Head)),
    ( predicate_property(Module:Head, tabled) -> table(Copy:Name/Arity) ; true ),
    forall(rule(Module:Head, Rule), add_clause(Copy, Rule)).

add_clause(Module, Term) :-
    plain_clause(Term, Clause),
    assertz(Module:Clause).

plain_clause(Term, Clause) :-
    (   Term = (_ --> _)
    ->  dcg_translate_rule(Term, Clause)
    ;   Term = ((Head, Guard) => Body)
    ->  Clause = ?=>(Head, (Guard, !, Body))
    ;   Clause = Term
    ).

%   Best is best(Rank, Change, Failing), and outlives backtracking.
search(Bench0, Copy, Required, Further, Outcome) :-
    partition(passes(Copy), Further, Passed, Failed),
    Kept = [Required|Passed],
    append(Kept, Failed, Checks),
    put_dict(bench{checks: Checks, unmet: [Required|Failed]}, Bench0, Bench),
    Best = best(none, none, []),
    trie_new(Tried),
    allowance(End),
    ignore(( round(Round),
             (   is_over(Round, Bench, trial(Copy, Kept, Failed, Tried, Best), End)
             ;   arg(1, Best, rank(0, _, _, _))
             )
           )),
    (   Best = best(rank(_, _, _, _), Chosen, Failing)
    ->  get_dict(module, Bench, Module),
        length(Further, Count),
        Tested is max(1, Count),
        Outcome = repair(Module:Chosen, Tested, Failing)
    ;   Outcome = none
    ).

allowance(Inferences-Time) :-
    most_work(Work),
    most_seconds(Seconds),
    statistics(inferences, Done),
    Inferences is Done + Work,
    Time is cputime + Seconds.

is_spent(Inferences-Time) :-
    statistics(inferences, Done),
    ( Done > Inferences -> true ; cputime > Time ).

%   A variable that stands once is the usual trace of a slip. So of the many changes of a
%   larger reach, those that leave fewer such variables (<) come first.
round(1-_).
round(Reach-Order) :-
    member(Reach-Order, [2-(<), 2-(=), 3-(<), 4-_, 2-(>), 3-(=), 3-(>)]).

%   Tries each change of a round, or in the larger rounds up to the first that passes all.
%   A predicate is put back before the next is changed.
is_over(Reach-Order, Bench, Trial, End) :-
    get_dict(predicates, Bench, Predicates),
    member(Predicate, Predicates),
    (   change(Reach, Predicate, Bench, Suspicion, Change),
        unused(Change, Unused),
        ( var(Order) -> true ; compare(Order, Unused, 0) ),
        try(Trial, Predicate, Reach, Unused, Suspicion, Change),
        ( Reach > 1, arg(5, Trial, best(rank(0, _, _, _), _, _)) ; is_spent(End) )
    ;   arg(1, Trial, Copy),
        put_back(Predicate, Copy),
        fail
    ).

%   Of changes that pass as many checks, the best has the least reach, then leaves
%   the fewest variables unused, then is in the most suspect clause. A larger change
%   must pass all, or the missing answer as a fact would pass for a repair.
try(Trial, predicate(Head, Entries, _), Reach, Unused, Suspicion, Change) :-
    Trial = trial(Copy, Kept, Failed, Tried, Best),
    changed(Change, Entries, Terms),
    arg(1, Best, Rival),
    (   ( Rival == none ; rank(0, Reach, Unused, Suspicion) @< Rival ),
        ( Reach > 1 -> Allowed = 0 ; Rival = rank(Allowed, _, _, _) -> true ; length(Failed, Allowed) ),
        acyclic_term(Terms),
        variant_sha1(Terms, Hash),
        trie_insert(Tried, Hash),
        install(Copy, Head, Terms),
        \+ is_reckless(Change, Copy),
        forall(member(Check, Kept), passes(Copy, Check)),
        still_failing(Failed, Copy, Allowed, Failing),
        length(Failing, Count),
        Rank = rank(Count, Reach, Unused, Suspicion),
        ( Rival == none ; Rank @< Rival )
    ->  nb_setarg(1, Best, Rank),
        nb_setarg(2, Best, Change),
        nb_setarg(3, Best, Failing)
    ;   true
    ).

still_failing([], _, _, []).
still_failing([Check|Checks], Copy, Allowed, Failing) :-
    (   passes(Copy, Check)
    ->  still_failing(Checks, Copy, Allowed, Failing)
    ;   Allowed > 0,
        Left is Allowed - 1,
        arg(1, Check, Call),
        Failing = [Call|More],
        still_failing(Checks, Copy, Left, More)
    ).

%   An edit may put data, or any name, in the place of a goal.
is_reckless(Change, Copy) :-
    ( Change = replace(entry(_, Old, _, _), New, _) ; Change = add(New, _, _), Old = true ),
    body(New, Body),
    calls_goals(Copy:Body),
    (   goal_effect(Copy:Body, outside, _)
    ;   calls_data(Copy:Body),
        body(Old, Before),
        \+ calls_data(Copy:Before)
    ).

body(Term, Body) :-
    plain_clause(Term, Clause),
    ( Clause =.. [Neck, _, Goals], memberchk(Neck, [:-, =>, ?=>]) -> Body = Goals ; Body = true ).

install(Copy, Head, Terms) :-
    retractall(Copy:Head),
    abolish_module_tables(Copy),
    catch(forall(member(Term, Terms), add_clause(Copy, Term)), error(_, _), fail).

unused(Change, Unused) :-
    (   Change = replace(entry(_, Old, _, _), New, _)
    ->  term_singletons(Old, Before),
        singletons(New, After),
        length(Before, Count),
        Unused is After - Count
    ;   Change = add(New, _, _)
    ->  singletons(New, Count),
        Unused is max(0, Count - 2)
    ;   Unused = 0
    ).

singletons(Term, Count) :-
    ( acyclic_term(Term) -> term_singletons(Term, Variables), length(Variables, Count) ; Count = 0 ).
