import type { SampleBook } from './sample-book';

const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="340" viewBox="0 0 600 340">
<rect width="600" height="340" fill="#232450"/>
<path d="M410 92 0 20v130z" fill="#f3cd6b" opacity=".35"/>
<g fill="#f3eedf"><circle cx="530" cy="50" r="2"/><circle cx="565" cy="130" r="1.5"/><circle cx="300" cy="30" r="2"/><circle cx="70" cy="190" r="1.5"/></g>
<path d="M392 110h36l16 150h-68z" fill="#f3eedf"/>
<path d="M388 148h44l3 28h-50zM382 204h56l3 28h-62z" fill="#c4262e"/>
<path d="M396 78h28v28h-28z" fill="#f3cd6b"/>
<path d="M388 78l22-22 22 22zM384 104h52v8h-52z" fill="#111129"/>
<path d="M0 262q50 20 100 0t100 0 100 0 100 0 100 0 100 0v78H0z" fill="#3d3c7a"/>
<path d="M310 300l45-44h110l60 44z" fill="#111129"/>
<path d="M96 258h78l-14 20h-50zM133 254v-58l36 58z" fill="#f3eedf"/>
<path d="M0 296q50-20 100 0t100 0 100 0 100 0 100 0 100 0v44H0z" fill="#605fa3"/>
</svg>`;

/** The one sample with a text to read. A language model wrote it for this project. */
export const LIGHTHOUSE_LIBRARY: SampleBook = {
  title: 'The Lighthouse|Library',
  author: 'Anaquel',
  year: 2027,
  tags: ['Short stories', 'Sea stories'],
  cover: ['ship', 'night'],
  synopsis:
    'The new keeper of Gannet Rock finds a book on every step of the tower, and a ledger with one loan that is thirty-one years overdue. A short story in five chapters, whole, to try the reader on.',
  pictures: { 'lighthouse.svg': PICTURE },
  chapters: [
    {
      title: 'One Hundred and Twelve Steps',
      body: `
<p>Nobody had told Inés about the books. The letter from the harbour office had mentioned the lamp, the fog bell and the damp, in that order, and had asked whether she was afraid of heights. It had not said that she would have to climb the tower sideways.</p>
<figure><img src="lighthouse.svg" alt="A striped lighthouse on a rock at night, its beam passing over a small boat"/></figure>
<p>There were a hundred and twelve steps, and on every one of them, against the wall, stood a row of books.<a epub:type="noteref" href="#steps" role="doc-noteref"><sup>1</sup></a> They began at the door with tide tables and the diseases of goats. By the first window they had turned into history. Higher up, where the stair grew narrow and the wind could be felt through the stone, there was nothing but poetry.</p>
<p>“He shelved by weight,” said the boatman, who had carried her trunk as far as the ninth step and did not mean to carry it farther. “Heavy at the bottom. He said it kept the tower steady.”</p>
<p>“And what am I to do with them?”</p>
<p>The boatman looked at her as if she had asked what to do with the sea. “Thursdays,” he said, and went down to his boat.</p>
<aside epub:type="footnote" id="steps" role="doc-footnote"><p>Every step but the fortieth, which belonged to the cat.</p></aside>`,
    },
    {
      title: 'Thursday',
      body: `
<p>For three days she did what she was paid for. She polished the lens until it held a small, upside-down copy of the whole horizon. She wound the clockwork at dusk, at midnight and at four. She learned which door slammed in a west wind, and that the cat did not care to be stepped over.</p>
<p>On Thursday morning she looked out and counted seven boats lying under the rock, in a line, like people outside a bakery.</p>
<p>“Basket!” someone shouted.</p>
<p>She found it behind the oil cans, tied to sixty feet of rope. It came up from the first boat with a wet novel in it, two mackerel, and a note: <em>Another like this, but where the horse lives.</em> The second boat wanted something about bees. The third wanted the book with the green cover that her sister had had, the one with the man in it.</p>
<p>Inés explained, through a speaking trumpet, that she was not a librarian. The boats rose and fell politely and did not go away.</p>
<p>By noon she had climbed the tower nineteen times. She had found the bees on the twelfth step and a durable horse on the sixtieth. For the third boat she had sent down, in despair, the first green book that she saw.</p>
<p>“That’s not it,” the woman called. She turned a page, and then another. Her boat began to drift. “Never mind,” she said, from some way off.</p>`,
    },
    {
      title: 'The Ledger',
      body: `
<p>The old keeper had written everything down. His ledger lay in the lamp room, under a jar of pencils, and Inés read it through the autumn, between one winding and the next.</p>
<p>He had not bothered with titles. He wrote down who had come, and how they had seemed, and what he had done about it. <em>Marta, too quiet. Gave her the pirates.</em> <em>The priest, pleased with himself. Astronomy.</em> <em>Both Ferreiro brothers, not speaking. One volume each of the same novel.</em> When a book came home he drew a line through the entry, and after forty years the pages looked like a calm sea.</p>
<p>One entry had no line. It was thirty-one years old, and the ink had turned the colour of tea. <em>Boy from the salt boat, about nine. Asked what is on the other side. The atlas.</em></p>
<p>She went down with a candle. On the third step, between two dictionaries, there was a gap as wide as her hand. All around it the books were packed so tightly that they squeaked, and some lay on their sides for want of room. But the gap had been dusted so often that the stone there shone.</p>
<p>She had been meaning to put her cookery book somewhere. She stood a while with it under her arm, and then took it back to the kitchen.</p>`,
    },
    {
      title: 'Weather',
      body: `
<p>The storm came in February, on a Monday, and by dark the sea was throwing stones at the door. Inés carried the lowest six steps of the library up to the seventh. An hour later she carried all seven to the fifteenth.</p>
<p>At eleven the clockwork broke. She heard the weight go down the middle of the tower like a dropped anvil, and the great lens slowed, and stopped, and stared at one patch of water. A light that does not turn is some other lighthouse. Anyone who trusted it would think himself twelve miles to the south, with deep water ahead.</p>
<p>So she put her shoulder to the brass and walked. The lens had to go round once in twenty seconds, and her watch was downstairs, under the sea. She reached for the top step, took the first thing that her hand met, and found that if she read it aloud, not too fast, four lines made one turn.</p>
<p>It was not very good poetry. It was mostly about a lady who had gone to live inland. Inés read it eleven times from cover to cover, and towards five in the morning she began to feel that the lady had had her reasons.</p>
<p>Once, far out, she thought that she saw a green lamp climb a wave, hesitate, and turn away to the north. She had no breath to wonder about it. She turned the page.</p>`,
    },
    {
      title: 'Overdue',
      body: `
<p>On Thursday there were eight boats. The last was a ship’s launch, and the man who sat in it had grey in his beard and a parcel on his knees. He waited his turn behind the bees.</p>
<p>“I had the reef ahead of me on Monday,” he called, “and no idea of it, until I counted your light. It was a little slow.”</p>
<p>“That was the sad part,” said Inés, and let down the basket.</p>
<p>It came up heavy. The atlas had lost its spine and had been given a new one of sailcloth. It smelled of tar and oranges. Every coast in it had been corrected in pencil, first in round letters and later in small, quick ones, and in the middle of an ocean where the printer had put nothing at all there was an island, with a note: <em>Good water. Bad geese.</em></p>
<p>“I kept meaning to bring it back,” said the man, “but there was always another side. What do I owe?”</p>
<p>Inés carried the atlas to the third step, where it went in with a sound like a boot coming home to a foot. She climbed to the lamp room and drew the line. Then she leaned over the rail and considered him: the tired eyes, the hands that did not know what to do without their parcel.</p>
<p><em>Captain, about forty,</em> she wrote. <em>Has seen everything.</em> She thought for a moment, and sent down the one about growing beans.</p>`,
    },
  ],
};
