import type { SampleBook } from './sample-book';

export const ENGLISH_BOOKS: SampleBook[] = [
  {
    title: 'Pride and|Prejudice',
    author: 'Jane Austen',
    year: 1813,
    tags: ['Romance', 'Satire'],
    cover: ['flower', 'blush'],
    synopsis:
      'Elizabeth Bennet decides in one evening that the rich Mr Darcy is insufferable, and he does little to prove her wrong. It takes a refused proposal, a long letter and a family scandal for each to learn how badly they have judged.',
  },
  {
    title: 'Moby-Dick',
    author: 'Herman Melville',
    year: 1851,
    tags: ['Adventure', 'Sea stories'],
    cover: ['whale', 'ocean'],
    synopsis:
      'Ishmael signs on to a Nantucket whaler to see the world, and finds that its captain has another errand. Ahab means to hunt down the white whale that took his leg, whatever it costs the ship and her crew.',
  },
  {
    title: 'Frankenstein',
    author: 'Mary Shelley',
    year: 1818,
    tags: ['Gothic', 'Science fiction'],
    cover: ['peaks', 'forest'],
    synopsis:
      'A student gives life to a being of his own making and runs from it in disgust. Left to teach itself speech and sorrow, the creature comes back to ask for a companion, and then for revenge.',
  },
  {
    title: 'Dracula',
    author: 'Bram Stoker',
    year: 1897,
    tags: ['Gothic', 'Horror'],
    cover: ['castle', 'blood'],
    synopsis:
      "A young solicitor travels to Transylvania to sell a house and becomes his client's prisoner. Through diaries and letters, a handful of friends work out what has followed him to England, and how it can be stopped.",
  },
  {
    title: 'A Study|in Scarlet',
    author: 'Arthur Conan Doyle',
    year: 1887,
    series: ['Sherlock Holmes', 1],
    tags: ['Mystery', 'Detective stories'],
    cover: ['lens', 'wine'],
    synopsis:
      'An army doctor in need of cheap rooms is introduced to a man who reads strangers at a glance. Their first case together leads from a body in an empty London house to an old wrong in the Utah desert.',
  },
  {
    title: 'The Sign|of the Four',
    author: 'Arthur Conan Doyle',
    year: 1890,
    series: ['Sherlock Holmes', 2],
    tags: ['Mystery', 'Detective stories'],
    cover: ['city', 'night'],
    synopsis:
      'Every year Mary Morstan receives a pearl from someone she has never met. Holmes follows the gift back to a stolen treasure and a broken pact, while Watson finds that he cares more about the client than the case.',
  },
  {
    title: 'The Hound of|the Baskervilles',
    author: 'Arthur Conan Doyle',
    year: 1902,
    series: ['Sherlock Holmes', 5],
    tags: ['Mystery', 'Detective stories', 'Gothic'],
    cover: ['moor', 'forest'],
    synopsis:
      'A baronet dies of fright at the edge of Dartmoor, near the footprints of an enormous dog. Watson goes to guard the heir and to find out whether a family curse can have a living accomplice.',
  },
  {
    title: 'Alice’s|Adventures in|Wonderland',
    author: 'Lewis Carroll',
    year: 1865,
    series: ['Alice', 1],
    tags: ['Fantasy', 'Children'],
    cover: ['clock', 'sky'],
    synopsis:
      'Alice follows a rabbit with a pocket watch down a hole, into a country where she is never the right size. Everyone she meets is happy to argue with her, and nobody is willing to make sense.',
  },
  {
    title: 'Through the|Looking-Glass',
    author: 'Lewis Carroll',
    year: 1871,
    series: ['Alice', 2],
    tags: ['Fantasy', 'Children'],
    cover: ['chessboard', 'night'],
    synopsis:
      'Behind the drawing-room mirror lies a land laid out as a game of chess. Alice starts as a pawn and crosses it square by square, past talking flowers and quarrelling twins, to be crowned a queen.',
  },
  {
    title: 'Treasure|Island',
    author: 'Robert Louis Stevenson',
    year: 1883,
    tags: ['Adventure', 'Sea stories'],
    cover: ['ship', 'ember'],
    synopsis:
      "Jim Hawkins finds a map in a dead sailor's chest and sails as cabin boy to dig up what it marks. Half the crew turn out to be pirates, and their leader is the one-legged cook he has come to love.",
  },
  {
    title: 'The Time|Machine',
    author: 'H. G. Wells',
    year: 1895,
    tags: ['Science fiction'],
    cover: ['clock', 'ember'],
    synopsis:
      'An inventor rides his machine eight hundred thousand years ahead and lands among gentle, idle people in a ruined garden. Then the machine disappears, and he learns who lives under the ground.',
  },
  {
    title: 'Around the|World in|Eighty Days',
    author: 'Jules Verne',
    year: 1872,
    tags: ['Adventure', 'Travel'],
    cover: ['balloon', 'wheat'],
    synopsis:
      'The most punctual man in London bets half his fortune that he can circle the globe in eighty days. He leaves that night with a new valet, and a detective who takes him for a bank robber follows.',
  },
  {
    title: 'Wuthering|Heights',
    author: 'Emily Brontë',
    year: 1847,
    tags: ['Romance', 'Gothic'],
    cover: ['moor', 'sage'],
    synopsis:
      'Catherine Earnshaw loves the foundling she grew up with and marries a gentleman instead. Heathcliff returns with money and patience, and makes two Yorkshire households pay for it over two generations.',
  },
  {
    title: 'Great|Expectations',
    author: 'Charles Dickens',
    year: 1861,
    tags: ['Coming of age'],
    cover: ['city', 'ocean'],
    synopsis:
      "A blacksmith's boy is told that a secret benefactor will make him a gentleman. Pip is sure he knows who it is, and grows ashamed of the people who love him, until a visitor climbs his stairs on a stormy night.",
  },
  {
    title: 'The Picture of|Dorian Gray',
    author: 'Oscar Wilde',
    year: 1890,
    tags: ['Gothic', 'Philosophy'],
    cover: ['flower', 'forest'],
    synopsis:
      'A beautiful young man wishes that his portrait would grow old in his place, and it does. While he spends his unmarked years on pleasure and cruelty, the canvas in the locked room keeps the account.',
  },
];
