:- module(hypolog_debug_service,
          [ load_case/5,                % +Program, +Oracle, +GoalText, +Options, -Reply
            find_fault/1,               % -Reply
            find_repair/1               % -Reply
          ]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(debugger).
:- use_module(fault_report).
:- use_module(inquiry).
:- use_module(listings).
:- use_module(loader).
:- use_module(proof).
:- use_module(proof_tree).
:- use_module(repair_text).
:- autoload(repair, [repair/3]).

/** <module> What Python's debugger asks of a worker

The program is in the module `program`, and its correct version, if there is one,
in `intended`. A report is [Kind, Predicate, Goal, Place, Lines, Questions, Detail],
and a place is [File, Line, Text], or [] for none.
*/

:- dynamic case/2.                      % Goal, Inquiry

%!  load_case(+Program, +Oracle, +GoalText, +Options, -Reply) is det.
%
%   Program is a source, and Oracle a source or `remote`. Options are those of
%   new_inquiry/3. Reply is [Remarks, Undefined, Defined]: the Name/Arity that the goal
%   calls in vain, or "", and all that the program defines.

load_case(Program, Oracle, Text, Options, [RemarkTexts, Undefined, Defined]) :-
    confine_background,
    create_prolog_flag(clpfd_goal_expansion, false, []),
    load_program(Program, program, Own),
    load_oracle(Oracle, Asked, Others),
    append(Own, Others, Remarks),
    findall([File, Line, Remark], member(place(File, Line, _, _)-Remark, Remarks), RemarkTexts),
    read_goal(Text, Goal),
    new_inquiry(Asked, Options, Inquiry),
    assertz(case(program:Goal, Inquiry)),
    findall(Indicator, ( own_head(program, Head), indicator_text(Head, Indicator) ), Defined),
    (   predicate_property(program:Goal, visible)
    ->  Undefined = "",
        check_oracle(Oracle, Goal)
    ;   indicator_text(Goal, Undefined)
    ).

%   What the program lacks altogether is a missing answer, not a slip of the pen.
load_oracle(remote, remote, []).
load_oracle(source(Name, Text), program(intended), Remarks) :-
    load_program(source(Name, Text), intended, Remarks),
    forall(( own_head(intended, Head), \+ predicate_property(program:Head, visible) ),
           ( functor(Head, Lacking, Arity), dynamic(program:Lacking/Arity) )).

own_head(Module, Head) :-
    current_predicate(Name, Module:Head),
    \+ sub_atom(Name, 0, _, _, $),
    program_goal(Module:Head, _).

check_oracle(Oracle, Goal) :-
    (   Oracle = source(File, _),
        program_goal(program:Goal, _),
        \+ program_goal(intended:Goal, _)
    ->  indicator_text(Goal, Indicator),
        format(string(Cause), 'the oracle does not define ~s', [Indicator]),
        throw(input_error(place(File, 0, 0, ""), Cause, "An oracle is a correct program for the same predicates."))
    ;   true
    ).

indicator_text(Head, Text) :-
    strip_module(Head, _, Plain),
    functor(Plain, Name, Arity, _),
    format(string(Text), '~q/~d', [Name, Arity]).

%   As it is typed at a toplevel, with or without `?-` and the full stop.
read_goal(Text, Goal) :-
    split_string(Text, "", " \t\n", [Trimmed]),
    ( string_concat(_, ".", Trimmed) -> Whole = Trimmed ; string_concat(Trimmed, " .", Whole) ),
    findall(Term, source_term(source("GOAL", Whole), program, Term, _), Terms),
    (   Terms = [Read],
        ( nonvar(Read), Read = (?- Query) -> true ; Query = Read ),
        strip_module(Query, _, Goal),
        callable(Goal)
    ->  true
    ;   throw(input_error(place("GOAL", 1, 1, Trimmed), "this is not one goal",
                          "Write a call, such as 'sort([2, 1], X)'."))
    ).

%!  find_fault(-Report) is det.
%
%   Without a fault, Detail is the Extent of examine/3.

find_fault(Report) :-
    case(Goal, Inquiry),
    examine(Goal, Inquiry, Finding),
    nb_setval(hypolog_finding, Finding),
    (   Finding = none(_, Extent)
    ->  functor(Extent, Name, _),
        atom_string(Name, Detail)
    ;   Detail = ""
    ),
    report(Finding, untried, Detail, Report).

%!  find_repair(-Report) is det.
%
%   Detail is [Removed, Added, Before, After, Checks, Failing], or [] without a repair.
%   The text Added goes before the place Before, or after the place After.

find_repair(Report) :-
    case(_, Inquiry),
    nb_getval(hypolog_finding, Finding),
    repair(Finding, Inquiry, Outcome),
    (   Outcome = repair(Module:Change, Checks, Calls)
    ->  edit(Change, Module, Removed, Added, Before),
        (   Before == end
        ->  last_place(Change, Module, After)
        ;   After = []
        ),
        entry_place(Removed, Old),
        entry_place(Before, Next),
        findall(Text, ( member(Call, Calls), goal_listing(Module, Call, Text) ), Failing),
        Detail = [Old, Added, Next, After, Checks, Failing]
    ;   Detail = []
    ),
    report(Finding, Outcome, Detail, Report).

edit(replace(Entry, Term, Names), Module, Entry, Text, Entry) :-
    changed_listing(Module, Entry, Term, Names, Text).
edit(remove(Entry), _, Entry, "", Entry).
edit(move(Entry, Before), Module, Entry, Text, Before) :-
    Entry = entry(_, Term, Names, Place),
    ( Place = at(_, _, Text) -> true ; clause_listing(Module, Term, Names, Text) ).
edit(add(Term, Names, Before), Module, end, Text, Before) :-
    clause_listing(Module, Term, Names, Text).

last_place(Change, Module, Place) :-
    ( Change = move(entry(_, Term, _, _), _) -> true ; arg(1, Change, Term) ),
    defined_by(Term, Name/Arity),
    functor(Head, Name, Arity),
    written_clauses(Module:Head, Entries),
    last([end|Entries], Entry),
    entry_place(Entry, Place).

entry_place(Entry, Sent) :-
    ( Entry = entry(_, _, _, Place) -> sent_place(Place, Sent) ; Sent = [] ).

sent_place(at(File, Line, Text), [File, Line, Text]).
sent_place(nowhere, []).

report(Finding, Outcome, Detail, [KindText, Predicate, GoalText, Sent, Lines, Questions, Detail]) :-
    case(Goal, Inquiry),
    fault_report(Goal, Finding, Outcome, Report),
    report{kind: Kind, lines: Lines} :< Report,
    atom_string(Kind, KindText),
    questions_asked(Inquiry, Questions),
    (   report{predicate: Name/Arity, goal: Module:Shown, place: Place} :< Report
    ->  format(string(Predicate), '~q/~d', [Name, Arity]),
        goal_listing(Module, Shown, GoalText),
        sent_place(Place, Sent)
    ;   Predicate-GoalText-Sent = ""-""-[]
    ).
