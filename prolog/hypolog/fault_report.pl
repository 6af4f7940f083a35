:- module(hypolog_fault_report,
          [ fault_report/4              % +Module:Goal, +Finding, +Outcome, -Report
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(listings).
:- use_module(loader).
:- use_module(repair_text).

/** <module> What the debugger has found, in words

The command and the toplevel both print these lines.
*/

most_listed(12).

%!  fault_report(+Goal, +Finding, +Outcome, -Report) is det.
%
%   Finding is that of examine/3, and Outcome that of repair/3, or `untried`. Report
%   is a dict of the `lines` to print, and the `kind` of fault: `wrong`, `missing`,
%   `loop` or `none`. A fault has also the `predicate`, the `goal` that shows it, and
%   the `place` of its clause (listings.pl).

fault_report(Module:Goal, none(Count, Extent), _, report{kind: none, lines: Lines}) :-
    phrase(no_fault(Extent, Count, Module:Goal), Lines).
fault_report(_, found(Symptom, Fault), Outcome, Report) :-
    Report = report{kind: Kind, predicate: Name/Arity, goal: Module:Goal, place: Place, lines: Lines},
    summary(Fault, Kind, Module:Goal, First),
    blamed(Fault, Outcome, First, Clause),
    place(Clause, Place),
    (   Clause == none
    ->  functor(Goal, Name, Arity)
    ;   clause_property(Clause, predicate(_:Name/Arity))
    ),
    phrase(( symptom(Symptom), [""], fault(Fault, Clause), repair(Outcome) ), Lines).

%   A goal that throws has not given the answers that it should.
summary(wrong(Module:_, Answer, Clause, _, _), wrong, Module:Answer, Clause).
summary(missing(Module:_, Answer, _), missing, Module:Answer, none).
summary(error(Call, _, Clause, _), missing, Call, Clause).
summary(loop(Site), loop, Call, Clause) :-
    site{clause: Clause, chain: [Call|_]} :< Site.

%   Where answers cannot tell two clauses apart, the one whose change fits them all is blamed.
blamed(Fault, Outcome, First, Clause) :-
    (   Outcome = repair(_:replace(entry(Changed, _, _, _), New, _), _, []),
        shares_blame(Fault, Changed, New)
    ->  Clause = Changed
    ;   Clause = First
    ).

shares_blame(wrong(_, _, Clause, _, _), Earlier, New) :-
    Clause \== none,
    nth_clause(Head, Later, Clause),
    nth_clause(Head, Number, Earlier),
    Number < Later,
    sub_term(Cut, New),
    Cut == !,
    !.
shares_blame(loop(Site), Clause, _) :-
    get_dict(suspects, Site, Suspects),
    memberchk(Clause, Suspects).

place(Clause, Place) :-
    ( Clause == none -> Place = nowhere ; written_clause(Clause, entry(_, _, _, Place)) ).

no_fault(all, Count, Goal) -->
    (   { Count =:= 0 }
    ->  line("No fault found: ~s has no answer, and should have none.", [Goal])
    ;   line("No fault found: ~s gives just the intended answers (~D).", [Goal, Count])
    ).
no_fault(more, Count, Goal) -->
    line("No fault found in the first ~D answers of ~s. There may be more.", [Count, Goal]).
no_fault(refused(Ball), _, Goal) -->
    { error_text(Ball, Error) },
    line("The oracle throws an error on ~s: ~s", [Goal, Error]).
no_fault(cut_off, _, Goal) -->
    line("Undecided: ~s did not end within the limit on inferences, and no loop can be blamed.", [Goal]).
no_fault(unknown, _, Goal) -->
    line("No fault found, but the oracle could not judge all of ~s.", [Goal]).

symptom(wrong(Module:_, Answer)) -->
    line("Wrong answer: ~s", [Module:Answer]).
symptom(missing(Module:_, Answer)) -->
    line("Missing answer: ~s", [Module:Answer]).
symptom(error(Call, _)) -->
    line("Error instead of an answer: ~s", [Call]).
symptom(loop(Call)) -->
    line("No end within the limit on inferences: ~s", [Call]).

fault(wrong(Module:Call, Answer, none, _, _), _) -->
    !,
    { functor(Call, Name, Arity) },
    line("Some clause of ~q/~d derives the false ~s", [Name, Arity, Module:Answer]),
    ["That answer did not come again on a second run, so the clause cannot be named."].
fault(wrong(Module:_, Answer, Clause, Premises, Doubts), Blamed) -->
    (   { Blamed == Clause }
    ->  clause_lines(Clause, "this clause is wrong")
    ;   clause_lines(Blamed, "this clause should have settled the call with a cut, and did not"),
        clause_lines(Clause, "so the call went on to this one")
    ),
    line("It derives the false ~s", [Module:Answer]),
    { findall(Line, ( member(Premise, Premises), phrase(premise(Premise, Module), [Line]) ), Lines) },
    listed("from", Lines),
    doubts(Doubts).
fault(missing(Module:Call, Answer, Doubts), _) -->
    { functor(Call, Name, Arity),
      written_clauses(Module:Call, Entries)
    },
    (   { Entries = [entry(_, _, _, Place)|_] }
    ->  placed(Place, "no clause of ~q/~d covers this true goal", [Name, Arity])
    ;   line("~q/~d has no clauses, so none covers this true goal", [Name, Arity])
    ),
    line("    ~s", [Module:Answer]),
    doubts(Doubts).
fault(error(Call, Ball, Clause, Callers), _) -->
    { error_text(Ball, Error) },
    clause_lines(Clause, "this clause throws an error"),
    line("In the call ~s: ~s", [Call, Error]),
    { Call = Module:_,
      findall(Line,
              ( member(Caller-Goal, Callers),
                place(Caller, Place),
                phrase(placed(Place, "calls ~s", [Module:Goal]), [Line])
              ),
              Lines)
    },
    listed("It was reached through", Lines).
fault(loop(Site), Clause) -->
    { site{why: Why, chain: Chain} :< Site,
      loop_wording(Why, Blame, Heading),
      findall(Line, ( member(Call, Chain), phrase(line("~s", [Call]), [Line]) ), Lines)
    },
    clause_lines(Clause, Blame),
    listed(Heading, Lines).

loop_wording(repeat, "this clause leads to a call that is already under way", "Each of these calls makes the next:").
loop_wording(growth, "this clause recurses without getting nearer to an end",
             "Each of these calls makes the next, and so on:").
loop_wording(entry, "this clause makes a call that does not end in the oracle either",
             "The first of these calls makes the second:").
loop_wording(work, "this clause keeps seeking further answers of its goals", "It is running for the call").

error_text(Ball, Text) :-
    (   Ball = error(existence_error(procedure, Qualified), _)
    ->  strip_module(Qualified, _, Indicator),
        format(string(Text), '~q is not defined', [Indicator])
    ;   Ball = error(representation_error(acyclic_term), _)
    ->  Text = "an answer or a call is a cyclic term"
    ;   Ball = error(Formal, _)
    ->  message_text(error(Formal, _), Text)
    ;   Ball = hypolog_halt(_)
    ->  Text = "it ends Prolog"
    ;   goal_listing(user, Ball, Thrown),
        format(string(Text), 'it throws ~s', [Thrown])
    ).

premise(node(_-Answer, _, _), Module) -->
    line("~s", [Module:Answer]).
premise(builtin(Goal), Module) -->
    line("~s", [Module:Goal]).
premise(failed(Module:Goal), _) -->
    line("~s", [Module:(\+ Goal)]).
premise(passed(Clause, Module:Guard), _) -->
    { place(Clause, Place),
      ( Place = at(_, Line, _) -> format(string(Where), 'line ~d', [Line]) ; Where = "an earlier clause" )
    },
    line("~s    % so ~s did not reach its cut", [Module:(\+ Guard), Where]).

doubts(Doubts) -->
    { findall(Line,
              ( member(Doubt, Doubts),
                ( Doubt = (Module:_)-Goal -> true ; Doubt = Module:Goal ),
                phrase(line("~s", [Module:Goal]), [Line])
              ),
              Lines)
    },
    listed("The fault may instead lie behind one of these, which the oracle could not judge:", Lines).

repair(untried) -->
    [].
repair(none) -->
    ["", "No repair was found."].
repair(unsafe(Indicator)) -->
    [""],
    line("No repair was tried, since the program may call ~q, which can act outside Prolog.", [Indicator]).
repair(repair(Module:Change, Checks, Failing)) -->
    { length(Failing, Count), Passed is Checks - Count },
    [""],
    (   { Failing = [Call|_] }
    ->  line("A partial repair, right on ~D of ~D goals tried, but not on ~s:", [Passed, Checks, Module:Call])
    ;   { Checks =:= 1 }
    ->  ["A repair, tried on one goal only:"]
    ;   line("A repair, right on all ~D goals tried:", [Checks])
    ),
    change(Change, Module).

change(replace(Entry, Term, Names), Module) -->
    { arg(4, Entry, Place), changed_listing(Module, Entry, Term, Names, Text) },
    placed(Place, "change this clause", []),
    entry_lines("  - ", Entry),
    text_lines("  + ", Text).
change(remove(Entry), _) -->
    { arg(4, Entry, Place) },
    placed(Place, "remove this clause", []),
    entry_lines("  - ", Entry).
change(move(Entry, Before), _) -->
    { arg(4, Entry, Place), position_text(Before, Where) },
    placed(Place, "move this clause ~s", [Where]),
    entry_lines("    ", Entry).
change(add(Term, Names, Before), Module) -->
    { position_text(Before, Where), clause_listing(Module, Term, Names, Text) },
    line("Add this clause ~s", [Where]),
    text_lines("  + ", Text).

position_text(end, "after the others").
position_text(entry(_, _, _, Place), Text) :-
    ( Place = at(_, Line, _) -> format(string(Text), 'before line ~d', [Line]) ; Text = "before the others" ).

clause_lines(Clause, Words) -->
    (   { Clause == none }
    ->  []
    ;   { written_clause(Clause, Entry), arg(4, Entry, Place) },
        placed(Place, Words, []),
        entry_lines("    ", Entry)
    ).

entry_lines(Margin, entry(_, Term, Names, Place)) -->
    { Place = at(_, _, Text) -> true ; clause_listing(user, Term, Names, Text) },
    text_lines(Margin, Text).

text_lines(Margin, Text, Lines, Rest) :-
    split_string(Text, "\n", "", Bare),
    maplist(string_concat(Margin), Bare, Own),
    append(Own, Rest, Lines).

listed(_, []) -->
    !.
listed(Heading, Lines) -->
    { most_listed(Most),
      findall(Line, limit(Most, member(Line, Lines)), Shown),
      length(Lines, Count),
      atomic_list_concat(Shown, "\n", Text),
      Left is Count - Most
    },
    [Heading],
    text_lines("    ", Text),
    ( { Left > 0 } -> line("    and ~D more", [Left]) ; [] ).

placed(nowhere, Format, Arguments) -->
    { string_concat("(asserted): ", Format, Whole) },
    line(Whole, Arguments).
placed(at(File, Line, _), Format, Arguments) -->
    { string_concat("~s:~d: ", Format, Whole) },
    line(Whole, [File, Line|Arguments]).

%   An argument with a module is a goal.
line(Format, Arguments) -->
    { maplist(shown, Arguments, Shown),
      format(string(Line), Format, Shown)
    },
    [Line].

shown(Argument, Shown) :-
    ( Argument = Module:Goal -> goal_listing(Module, Goal, Shown) ; Shown = Argument ).
