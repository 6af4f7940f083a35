:- module(hypolog_collapse_service,
          [ answer_pairs/4,             % +Source, +Skip, +Steps, -Count
            pair_names/2,               % +Source, -Names
            collapse_texts/3,           % +General, +Specific, -Answer
            reduce_text/2,              % +Clause, -Text
            lgg_texts/2,                % +Clauses, -Text
            match_tables/4              % +Patterns, +Facts, +Options, -Answer
          ]).
:- use_module(channel).
:- use_module(collapse).
:- use_module(clause_text).
:- autoload(generalisation, [collapse_decides/2, lgg/4, reduced/3]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(lists), [nth0/3]).

/** <module> Collapse, for Python

Sources are as clause_text.pl describes them. A network that the search finds
hard goes to Python as the question `["solve", Json]`. The answer is a list of
values, `none`, or `undecided`.
*/

%!  answer_pairs(+Source, +Skip:list, +Steps, -Count) is det.
%
%   Notify `["pair", Index, Name, Verdict, Substitution]` for each pair whose
%   index, from 0, is not in Skip. Verdict is "yes", "no" or "undecided".

answer_pairs(Source, Skip, Steps, Count) :-
    Counter = count(0),
    forall(source_pair(Source, Name, General, Specific, Names, Place),
           ( arg(1, Counter, Index),
             Next is Index + 1,
             nb_setarg(1, Counter, Next),
             (   memberchk(Index, Skip)
             ->  true
             ;   name_text(Name, Text),
                 announce_if_large(Index, Text),
                 at_place(Place, verdict(General, Specific, Names, Names, [steps(Steps)], Answer)),
                 notify(["pair", Index, Text|Answer])
             )
           )),
    arg(1, Counter, Count).

%   After the deadline there would be no time to read a large pair again for its name.
announce_if_large(Index, Name) :-
    statistics(globalused, Bytes),
    (   Bytes > 2_000_000
    ->  notify(["pair", Index, Name, "undecided", []])
    ;   true
    ).

%!  pair_names(+Source, -Names:list(string)) is det.

pair_names(Source, Names) :-
    findall(Text, ( source_pair(Source, Name, _, _, _, _), name_text(Name, Text) ), Names).

name_text(Name, Text) :-
    (   atomic(Name)
    ->  atom_string(Name, Text)
    ;   clause_text(Name, [], Text)
    ).

%!  collapse_texts(+General, +Specific, -Answer) is det.
%
%   Answer is `[Decides, Verdict, Substitution]`, where Decides is 1 if the
%   verdict settles entailment.

collapse_texts(GeneralSource, SpecificSource, [Decides|Answer]) :-
    source_clause(GeneralSource, General, GeneralNames),
    source_clause(SpecificSource, Specific, SpecificNames),
    verdict(General, Specific, GeneralNames, SpecificNames, [], Answer),
    (   ( Answer = ["yes"|_] ; collapse_decides(General, Specific) )
    ->  Decides = 1
    ;   Decides = 0
    ).

verdict(General, Specific, GeneralNames, SpecificNames, Options, [Verdict, Texts]) :-
    outcome(General, Specific, Options, Verdict, Substitution),
    (   Substitution == []
    ->  Texts = []
    ;   substitution_texts(Substitution, GeneralNames, SpecificNames, Texts)
    ).

outcome(General, Specific, Options, Verdict, Substitution) :-
    catch(( collapses(General, Specific, Substitution, [solver(ask_python)|Options])
          ->  Verdict = "yes"
          ;   Verdict-Substitution = "no"-[]
          ),
          collapse_undecided,
          Verdict-Substitution = "undecided"-[]).

%   Domains may be wide, and many are alike, so each is written once.
ask_python(Domains, Tables, Constraints, Values) :-
    sort(Domains, Distinct),
    maplist(hexadecimal, Distinct, Texts),
    maplist(position(Distinct), Domains, Positions),
    format(string(Json), '~w', [[Texts, Positions, Tables, Constraints]]),
    ask(["solve", Json], Answer),
    (   Answer == undecided
    ->  throw(collapse_undecided)
    ;   Answer = Values
    ).

hexadecimal(Bitset, Text) :-
    format(string(Text), '"~16r"', [Bitset]).

position(List, Element, Position) :-
    once(nth0(Position, List, Element)).

%!  reduce_text(+Source, -Text) is det.

reduce_text(Source, Text) :-
    source_clause(Source, Clause, Names),
    reduced(Clause, Reduced, [solver(ask_python)]),
    clause_text(Reduced, Names, Text).

%!  lgg_texts(+Sources:list, -Text) is det.

lgg_texts([Source|Sources], Text) :-
    source_clause(Source, First, _),
    reduced(First, Reduced, [solver(ask_python)]),
    foldl(generalise, Sources, Reduced, General),
    clause_text(General, [], Text).

generalise(Source, General0, General) :-
    source_clause(Source, Clause, _),
    lgg(General0, Clause, General, [solver(ask_python)]).

%!  match_tables(+Patterns:pair, +Facts:string, +Options, -Answer) is det.
%
%   Patterns is `Variables-Atoms`, and Facts the text of a list of atoms of numbers.
%   Answer is `[Verdict, Values]`, with a number for each variable if they collapse.

match_tables(Variables-Atoms, Text, Options, Answer) :-
    term_string(Facts, Text),
    outcome(Atoms, Facts, Options, Verdict, Substitution),
    maplist(call, Substitution),
    (   Verdict == "yes"
    ->  Answer = [Verdict, Variables]
    ;   Answer = [Verdict, []]
    ).
