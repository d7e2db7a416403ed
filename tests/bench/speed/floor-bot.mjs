// The floor: a bot that calls the model and replies. It keeps no history, has no tools, and loses work in a crash.
import { Bot } from "grammy";
import OpenAI from "openai";

const openai = new OpenAI();
const bot = new Bot(process.env.BOT_TOKEN, { client: { apiRoot: process.env.TELEGRAM_URL } });

bot.on("message:text", async (context) => {
  const messages = [{ role: "user", content: context.message.text }];
  const completion = await openai.chat.completions.create({ model: "m", messages });
  await context.reply(completion.choices[0].message.content);
});

await bot.start();
