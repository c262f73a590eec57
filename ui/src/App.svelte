<main><h1>Give your AI tools a memory</h1></main>
