:- module(hypolog_scoring,
          [ number_cases/2,             % +Examples, +Kind
            case/3,                     % +Part, ?Class, ?Question
            training_example/4,         % +Examples, +Kind, +Fold, -Example
            answer/4,                   % +Kind, +Question, -Answer, -Rule
            example_class/3,            % +Kind, +Example, -Class
            question/3,                 % +Kind, +Atom, -Question
            undecided/2,                % ?Question, ?Outcome
            forget_undecided/0,
            tally/2                     % +Items, -Counts
          ]).
:- use_module(library(lists), [append/3, clumped/2, member/2]).
:- use_module(proof).
:- use_module(saved_program).

/** <module> What a saved program answers, and what it should

A case is a Question with its right Class. There are two Kinds of task:

  - `labels`: a Question is an example, and its Class is `pos` or `neg`.
  - classes(Other): a Question is a positive example with a variable as its last
    argument, and its Class is the value that stood there. If there are only two
    classes, Other may be [Class], which each negative example then stands for.
    Otherwise it is [].

A Fold is fold(Index, Count). It tests the cases whose Position, counted from 0
among those of their class, is Index modulo Count.
*/

:- dynamic
    stored_case/3,                      % Class, Question, Position
    undecided/2,
    has_looped/0.

%!  number_cases(+Examples, +Kind) is det.
%
%   The cases are from now on those of the module Examples (examples.pl).

number_cases(Examples, Kind) :-
    retractall(stored_case(_, _, _)),
    trie_new(Counts),
    forall(stated_case(Kind, Examples, Class, Question),
           ( ( trie_lookup(Counts, Class, Position) -> true ; Position = 0 ),
             Next is Position + 1,
             trie_update(Counts, Class, Next),
             assertz(stored_case(Class, Question, Position))
           )).

stated_case(Kind, Examples, Class, Question) :-
    member(Example, [pos(Atom), neg(Atom)]),
    Examples:Example,
    example_class(Kind, Example, Class),
    question(Kind, Atom, Question).

%!  example_class(+Kind, +Example, -Class) is semidet.
%
%   Example, a pos/1 or neg/1 term, states a case of Class.

example_class(labels, Example, Label) :-
    functor(Example, Label, _).
example_class(classes(Other), Example, Class) :-
    (   Example = pos(Atom)
    ->  functor(Atom, _, Arity),
        arg(Arity, Atom, Class)
    ;   Other = [Class]
    ).

%!  question(+Kind, +Atom, -Question) is det.

question(labels, Atom, Atom).
question(classes(_), Atom, Question) :-
    Atom =.. Parts,
    once(append(Front, [_], Parts)),
    append(Front, [_], Open),
    Question =.. Open.

%!  case(+Part, ?Class, ?Question) is nondet.
%
%   Part is `all`, or a Fold for the cases that it tests.

case(all, Class, Question) :-
    stored_case(Class, Question, _).
case(fold(Index, Count), Class, Question) :-
    stored_case(Class, Question, Position),
    Position mod Count =:= Index.

%!  training_example(+Examples, +Kind, +Fold, -Example) is nondet.
%
%   Example, a pos/1 or neg/1 term, says nothing about a question of Fold, not
%   even if that question is stated twice.

training_example(Examples, Kind, Fold, Example) :-
    trie_new(Tested),
    forall(case(Fold, _, Question), trie_update(Tested, Question, true)),
    member(Example, [pos(Atom), neg(Atom)]),
    Examples:Example,
    question(Kind, Atom, Asked),
    \+ trie_lookup(Tested, Asked, _).

%!  answer(+Kind, +Question, -Answer, -Rule) is det.
%
%   Answer is class(Class) by the first proof of Question, and Rule is as for
%   proving_rule/2. Without a proof both are `none`. A proof that throws or does
%   not end counts as none, and is noted as undecided/2.

answer(Kind, Question, Answer, Rule) :-
    copy_term(Question, Goal),
    budget(Inferences),
    bounded_proof(ground_proof(Goal, Number), Inferences, Outcome),
    (   Outcome == true
    ->  Rule = Number,
        example_class(Kind, pos(Goal), Class),
        Answer = class(Class)
    ;   Rule = none,
        Answer = none,
        note(Outcome, Question)
    ).

ground_proof(Goal, Number) :-
    proving_rule(Goal, Number),
    ground(Goal).

%   What has looped once will loop again, yet honest proofs must still get through.
budget(Inferences) :-
    proof_budget(Most),
    ( has_looped -> Inferences is max(Most // 10, min(Most, 1 000 000)) ; Inferences = Most ).

note(false, _) :-
    !.
note(Outcome, Question) :-
    ( Outcome == cut_off, \+ has_looped -> assertz(has_looped) ; true ),
    ( acyclic_term(Outcome) -> copy_term_nat(Outcome, Plain) ; Plain = error(cyclic_term) ),
    assertz(undecided(Question, Plain)).

%!  undecided(?Question, ?Outcome) is nondet.
%!  forget_undecided is det.
%
%   Outcome is one of bounded_proof/3.

forget_undecided :-
    retractall(undecided(_, _)),
    retractall(has_looped).

%!  tally(+Items, -Counts) is det.
%
%   Counts has Item-Count for each of the distinct Items, in standard order.

tally(Items, Counts) :-
    msort(Items, Sorted),
    clumped(Sorted, Counts).
