Creative Work:
  description: Something written, filmed, recorded or designed.
  iri: https://schema.org/CreativeWork
  aliases: work, content, publication
  attributes: title, author, date published, genre, description, language

Book:
  parents: Creative Work
  description: A published book.
  iri: https://schema.org/Book
  aliases: novel, ebook, bibliography, libro, buch, livre, livro, boek, bücher, книга, title
  kinds: textbook
  attributes: title, author, isbn, publisher, publication date, pages, format, edition, language,
    price, shelf mark, binding, series, ratings count
  examples: 'Pride and Prejudice; To Kill a Mockingbird; The Great Gatsby; A Brief History of Time;
    Nineteen Eighty-Four; The Catcher in the Rye; Introduction to Algorithms; The Complete Guide to
    Gardening; War and Peace; The Oxford Handbook of Political Theory; Principles of Economics, 8th
    Edition; The Girl on the Train: A Novel; The 7 Habits of Highly Effective People; The Very Hungry
    Caterpillar; Long Walk to Freedom: An Autobiography; Cien años de soledad; Der Steppenwolf; Brave
    New World; The Grapes of Wrath'
  values: paperback hardcover ebook Penguin Press Books Publishing HarperCollins novel author edition
    pages 9780141439518 isbn

Film:
  parents: Creative Work
  description: A motion picture.
  iri: https://schema.org/Movie
  aliases: movie, motion picture, box office, dvd, pelicula, filme, фильм, title
  attributes: title, director, release year, cast, genre, running time, rating, studio, box office
    gross, budget, imdb rating, screenplay, distributor, domestic gross, metascore
  examples: 'The Godfather; Casablanca; Star Wars; Pulp Fiction; Citizen Kane; The Dark Knight; Titanic;
    Toy Story; Avengers: Endgame; Vertigo; The Shawshank Redemption; The Last Summer (2019); Mad Max:
    Fury Road; Parasite; La La Land; Dilwale Dulhania Le Jayenge; Amelie; The Conjuring 2; Spirited
    Away; Night of the Living Dead; Finding Nemo; A Quiet Place; John Wick: Chapter 3'
  values: drama comedy thriller action horror PG-13 film movie Steven Spielberg Alfred Hitchcock Warner
    Bros min starring directed cast director trailer PT1H45M

TV Series:
  parents: Creative Work
  description: A television programme.
  iri: https://schema.org/TVSeries
  aliases: tv show, television show, series, sitcom
  kinds: anime
  attributes: show, network, seasons, episodes, first aired, creator, genre
  examples: Breaking Bad; The Simpsons; Friends; Game of Thrones; Doctor Who; Seinfeld; The Office;
    Grey's Anatomy
  values: NBC HBO CBS ABC Netflix

Episode:
  parents: Creative Work
  description: One instalment of a series or podcast.
  iri: https://schema.org/TVEpisode
  aliases: tv episode, folge, episodio, capitulo
  kinds: podcast episode
  attributes: episode title, season, episode number, air date, series, directed by, viewers
  examples: 'Pilot; Season 2 Episode 5; The One with the Wedding; Episode 12; S01E03 The Return; Series
    Finale Part 1; Ozymandias; Winter Is Coming; Chapter Three: The Body; The Dinner Party; Homecoming
    (Part 2); Episode 1; Episode 2; Reunion Special'
  values: season episode watch series aired

Album:
  parents: Creative Work
  description: A collection of recordings released together.
  iri: https://schema.org/MusicAlbum
  aliases: music album, discography, lp
  attributes: album title, artist, release date, record label, number of tracks, genre
  examples: Abbey Road; The Dark Side of the Moon; Greatest Hits; Thriller (Deluxe Edition); Live
    at Wembley; Kind of Blue; The Best of, Vol. 2; Nevermind (Remastered); Original Soundtrack; Rumours;
    OK Computer; Back to Black; Unplugged in New York; The Singles Collection; Christmas Songs EP;
    Symphonies Nos. 5 & 7; Random Access Memories
  values: album CD vinyl LP EP Records tracks label release

Track:
  parents: Creative Work
  description: A song or other recording.
  iri: https://schema.org/MusicRecording
  aliases: song, music track, recording, tune, lied, chanson, cancion
  attributes: song title, artist, album, duration, composer, track number, genre, plays, popularity,
    tempo, danceability, chart position, streams, lyrics
  examples: Bohemian Rhapsody; Hey Jude; Like a Rolling Stone; I Will Always Love You; Smells Like
    Teen Spirit; Let It Be (Live); Get Lucky (feat. Pharrell Williams); Blue Monday - Original Mix;
    Baby Don't Go
  values: PT3M45S PT4M12S 3:45 4:12 remix feat lyrics song mp3

Playlist:
  parents: Creative Work
  description: A chosen list of tracks or videos.
  iri: https://schema.org/MusicPlaylist
  attributes: playlist id, name, owner

Video Game:
  parents: Creative Work
  description: A game played on a computer or console.
  iri: https://schema.org/VideoGame
  aliases: game, computer game
  kinds: board game
  attributes: game title, platform, developer, publisher, genre, release date, score, sales
  examples: 'Super Mario Bros.; The Legend of Zelda; Grand Theft Auto V; Call of Duty: Black Ops;
    Final Fantasy VII; Halo 3; Minecraft; Sonic the Hedgehog; Need for Speed; FIFA 14'
  values: PlayStation Xbox Nintendo Wii PC PS3 RPG shooter Ubisoft Sega Electronic Arts Capcom

Software:
  parents: Creative Work
  description: An application, library or repository.
  iri: https://schema.org/SoftwareApplication
  aliases: app, application
  kinds: package, repository, plugin, operating system, programming language
  attributes: name, version, license, developer, platform, downloads, language, stars
  examples: Mozilla Firefox; Adobe Photoshop; PostgreSQL; Microsoft Excel; WhatsApp Messenger; Ubuntu;
    numpy
  values: Windows Linux Android GPL MIT

Article:
  parents: Creative Work
  description: A news story or blog post.
  iri: https://schema.org/Article
  aliases: news, news article, story, blog
  kinds: post, blog post, press release
  attributes: headline, author, published date, body, slug, category, url, tags
  examples: Government announces new budget plan; 10 tips for a better night's sleep; Why markets
    fell this week; How to get started with gardening; Police investigate downtown fire

Paper:
  parents: Creative Work
  description: A research paper or thesis.
  iri: https://schema.org/ScholarlyArticle
  aliases: scholarly article, preprint, research paper
  kinds: citation, thesis
  attributes: title, authors, journal, year, doi, abstract, volume, citations, publication year,
    keywords, conference, affiliation, issue, pages, pubmed id
  examples: 'A randomized trial of aspirin in older adults; Deep residual learning for image recognition;
    On the structure of nucleic acids; Effects of temperature on growth: a review'
  values: et al

Journal:
  parents: Creative Work
  description: An academic journal or magazine.
  iri: https://schema.org/Periodical
  aliases: academic journal, periodical, serial
  kinds: magazine
  attributes: journal title, issn, publisher, impact factor, subject, frequency, citations
  examples: Nature; The Lancet; Journal of Applied Physics; American Economic Review; IEEE Transactions
    on Computers; Annals of Mathematics; International Journal of Cancer
  values: Elsevier Springer Wiley quarterly

Newspaper:
  parents: Creative Work
  description: A daily or weekly paper.
  iri: https://schema.org/Newspaper
  aliases: news outlet, zeitung, diario, giornale
  attributes: newspaper, circulation, city, owner, founded
  examples: The New York Times; The Guardian; Washington Post; Daily Mail; Chicago Tribune; Le Monde;
    Evening Herald

Recipe:
  parents: Creative Work
  description: How to make a dish or drink.
  iri: https://schema.org/Recipe
  aliases: cookbook, rezept, recette, receta, ricetta, receita
  kinds: cocktail
  attributes: recipe name, ingredients, instructions, prep time, cook time, servings, calories, cuisine
  examples: Chocolate Chip Cookies; Easy Chicken Curry; Creamy Tomato Soup; Banana Bread; Grilled
    Salmon with Lemon; Vegan Pasta Salad; Slow Cooker Beef Stew
  values: cup tablespoon teaspoon flour sugar butter salt garlic preheat oven bake stir minutes servings
    PT30M PT15M dessert

Artwork:
  parents: Creative Work
  description: A painting, sculpture or museum object.
  iri: https://schema.org/VisualArtwork
  aliases: art
  kinds: painting, sculpture, artifact
  attributes: title, artist, year, medium, dimensions, museum, accession number, acquisition date,
    credit line, collection, material, installation, provenance
  examples: Mona Lisa; The Starry Night; Girl with a Pearl Earring; Water Lilies; Portrait of a Lady;
    Still Life with Fruit
  values: oil on canvas watercolor bronze

Image:
  parents: Creative Work
  description: A photograph or picture.
  iri: https://schema.org/ImageObject
  aliases: photo, picture, photograph
  attributes: file name, url, width, height, caption, alt text

Video:
  parents: Creative Work
  description: A video clip.
  iri: https://schema.org/VideoObject
  aliases: clip
  attributes: title, channel, views, likes, duration, upload date

Document:
  parents: Creative Work
  description: A file or attachment.
  iri: https://schema.org/DigitalDocument
  aliases: file, upload
  kinds: attachment, report, template
  attributes: file name, path, size, mime type, uploaded by, checksum, document type, document date,
    file link, author, version, attachment

Web Page:
  parents: Creative Work
  description: A website or one of its pages.
  iri: https://schema.org/WebPage
  aliases: page, url
  kinds: website, domain, bookmark
  attributes: url, title, domain, page views, traffic rank
  examples: google.com; wikipedia.org; Home; About Us; Contact Us; Privacy Policy

Dataset:
  parents: Creative Work
  description: A published collection of data.
  iri: https://schema.org/Dataset
  aliases: data catalog, data source
  attributes: title, publisher, license, format, last updated, keywords

Review:
  parents: Creative Work
  description: Someone's opinion of a thing.
  iri: https://schema.org/Review
  aliases: product review
  kinds: rating, feedback, testimonial, vote
  attributes: review text, rating, stars, reviewer, review date, helpful votes
  examples: Great product, would buy again; Terrible service; Highly recommended!; Not worth the money

Comment:
  parents: Creative Work
  description: A remark on something else.
  iri: https://schema.org/Comment
  kinds: note, reply, annotation
  attributes: comment text, author, post id, created at, parent id, commenter, feedback, submitted
    at, reply to, upvotes, testimony

Message:
  parents: Creative Work
  description: An email, chat message or notification.
  iri: https://schema.org/Message
  aliases: chat
  kinds: email, notification, sms, tweet, conversation, thread
  attributes: sender, recipient, subject, body, sent at, read at, tweet text, retweets, channel,
    thread id, hashtags

Question:
  parents: Creative Work
  description: A question with its answers.
  iri: https://schema.org/Question
  aliases: survey question
  kinds: faq, quiz
  attributes: question, answer, options, correct answer
  examples: How do I reset my password?; What is the capital of Peru?; Can I return an item?

Course:
  parents: Creative Work
  description: A unit of teaching.
  iri: https://schema.org/Course
  aliases: class, curriculum, training, kurs, cours, curso
  kinds: module, lesson, degree program, course section
  attributes: course code, title, credits, instructor, department, semester, prerequisites, course
    number, lecture hours, term, program, section, level, syllabus
  examples: Introduction to Psychology; Calculus II; Organic Chemistry; CS 101 Programming Fundamentals;
    Principles of Accounting

Law:
  parents: Creative Work
  description: A statute, bill or regulation.
  iri: https://schema.org/Legislation
  aliases: legislation, statute
  kinds: bill, regulation, treaty
  attributes: bill number, title, sponsor, status, enacted, statute, citation, section, ordinance,
    introduced, committee, effective date, session, amendment
  examples: Clean Air Act; Data Protection Act 2018; H.R. 1234; Directive 2009/28/EC

Patent:
  parents: Creative Work
  description: A registered invention.
  attributes: patent number, title, inventor, assignee, filing date
  examples: Method and apparatus for wireless communication; System for processing images

Job Posting:
  parents: Creative Work
  description: An advertised vacancy.
  iri: https://schema.org/JobPosting
  aliases: vacancy, job opening, job listing, job ad, job offer, stellenangebot, offre emploi,
    oferta de empleo, job
  attributes: job title, hiring organization, location, salary, employment type, date posted,
    description, valid through, apply by, qualifications, responsibilities, vacancies, experience
    required, recruiter
  examples: Senior Software Engineer; Registered Nurse - Full Time; Sales Associate; Warehouse Operative;
    Marketing Manager (m/f/d); Customer Service Representative; Project Manager
  values: FULL_TIME part time permanent contract experience required responsibilities apply we are
    looking for candidate skills
